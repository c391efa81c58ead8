package dev.bobbin.runtime;

import static dev.bobbin.runtime.Fakes.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BackgroundTest {
    private final Background background = new Background();

    @AfterEach
    void close() {
        background.close();
    }

    @Test
    void jobsThatHangHoldUpNoOther() {
        CompletableFuture<?> never = new CompletableFuture<>();
        for (int i = 0; i < 5; i++) {
            background.execute(never::join);
        }

        assertThat(CompletableFuture.runAsync(() -> {}, background)).succeedsWithin(PATIENCE);
        never.complete(null);
    }

    @Test
    void aSerialExecutorKeepsTheOrder() {
        Executor serial = background.serialExecutor();
        List<Integer> ran = new ArrayList<>();

        IntStream.range(0, 1000).forEach(number -> serial.execute(() -> ran.add(number)));

        assertThat(CompletableFuture.runAsync(() -> {}, serial)).succeedsWithin(PATIENCE);
        assertThat(ran).hasSize(1000).isSorted();
    }

    @Test
    void aRejectedSubmissionIsTriedAgain() {
        AtomicBoolean noThread = new AtomicBoolean(true);
        CompletableFuture<?> accepted = new CompletableFuture<>();

        background.retryWhileRejected(() -> {
            if (noThread.getAndSet(false)) {
                throw new RejectedExecutionException();
            }
            accepted.complete(null);
        });

        assertThat(accepted).succeedsWithin(PATIENCE);
    }

    @Test
    void theTickOutlivesAFullHeap() throws InterruptedException {
        CountDownLatch ticks = new CountDownLatch(2);

        background.onEachTick(() -> {
            ticks.countDown();
            throw new OutOfMemoryError();
        });

        assertThat(ticks.await(PATIENCE.toSeconds(), SECONDS)).isTrue();
    }
}
