package dev.bobbin.all;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class ReactorTest extends ClientTest {
    private final Scheduler scheduler = Schedulers.fromExecutorService(pool);

    @Test
    void publishOnKeepsEveryElementInOrderAcrossSwaps() {
        List<Integer> elements = Flux.range(0, 10_000)
                .publishOn(scheduler, 16)
                .doOnNext(i -> {
                    assertThat(threadName()).startsWith(WORKER);
                    if (i % 1000 == 0) {
                        swapParts(i / 1000);
                    }
                })
                .collectList()
                .block();

        assertThat(elements).isEqualTo(IntStream.range(0, 10_000).boxed().toList());
    }

    @Test
    void anIntervalTicksOnThePoolsTimers() {
        List<String> threads = Flux.interval(Duration.ofMillis(1), scheduler)
                .map(tick -> threadName())
                .take(5)
                .collectList()
                .block();

        assertThat(threads).hasSize(5).allMatch(name -> name.startsWith(WORKER));
    }
}
