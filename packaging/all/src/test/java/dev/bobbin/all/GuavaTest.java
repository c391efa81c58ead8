package dev.bobbin.all;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListenableFuture;
import com.google.common.util.concurrent.ListeningScheduledExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuavaTest extends ClientTest {
    private final ListeningScheduledExecutorService listening = MoreExecutors.listeningDecorator(pool);

    @Test
    void chainedFuturesCompleteAcrossASwap() throws Exception {
        List<ListenableFuture<Integer>> doubled = IntStream.range(0, 1000)
                .mapToObj(i -> Futures.transform(listening.submit(() -> i), value -> 2 * value, listening))
                .toList();
        swapParts(0);

        assertThat(Futures.allAsList(doubled).get())
                .isEqualTo(IntStream.range(0, 1000).mapToObj(i -> 2 * i).toList());
    }

    @Test
    void aScheduledTaskRunsOnAWorker() throws Exception {
        assertThat(listening
                        .schedule(ClientTest::threadName, Duration.ofMillis(1))
                        .get())
                .startsWith(WORKER);
    }

    @Test
    void cancellingAScheduledFutureReleasesTheTimer() {
        ListenableFuture<String> future = listening.schedule(ClientTest::threadName, Duration.ofDays(1));
        assertThat(pool.stats().timerCount()).isOne();

        future.cancel(false);

        assertThat(pool.stats().timerCount()).isZero();
    }
}
