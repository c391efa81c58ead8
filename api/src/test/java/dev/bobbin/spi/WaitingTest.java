package dev.bobbin.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitingTest {
    private final ShortLock lock = new ShortLock();

    @ParameterizedTest
    @ValueSource(ints = {100, Integer.MAX_VALUE, Integer.MIN_VALUE, -1})
    void aLateAttemptWaitsItsTimeAndKeepsTheInterrupt(int attempt) {
        Thread.currentThread().interrupt();
        long start = System.nanoTime();
        Backoff.awaitPeer(attempt);
        assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(1_000_000);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void waitingLeavesAWakeUpForTheCallersOwnPark() {
        LockSupport.unpark(Thread.currentThread());
        Backoff.awaitPeer(100);
        long start = System.nanoTime();
        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(100));
        assertThat(System.nanoTime() - start).isLessThan(TimeUnit.SECONDS.toNanos(100));
    }

    @Test
    void theLockLetsOneThreadInAtATime() {
        int[] count = {0};
        Runnable adding = () -> {
            for (int i = 0; i < 200_000; i++) {
                locked(() -> count[0]++);
            }
        };
        List<CompletableFuture<Void>> threads =
                Stream.generate(() -> start(adding)).limit(4).toList();
        threads.forEach(CompletableFuture::join);
        assertThat(count[0]).isEqualTo(800_000);
    }

    @Test
    void aSlowHolderThatLocksAgainAtOnceStarvesNobody() {
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> holding = new CompletableFuture<>();
        CompletableFuture<Void> hog = start(() -> {
            while (!done.get()) {
                locked(() -> {
                    holding.complete(null);
                    LockSupport.parkNanos(20_000_000);
                });
            }
        });
        holding.join();
        locked(() -> done.set(true));
        hog.join();
        assertThat(lock.isLocked()).isFalse();
    }

    @Test
    void aWaitForTheLockCanTimeOutOrBeInterrupted() throws InterruptedException {
        assertThat(lock.tryLock()).isTrue();
        assertThat(lock.tryLock(1, TimeUnit.MILLISECONDS)).isFalse();
        Thread.currentThread().interrupt();
        assertThatThrownBy(lock::lockInterruptibly).isInstanceOf(InterruptedException.class);
    }

    private void locked(Runnable step) {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }

    private static CompletableFuture<Void> start(Runnable body) {
        return CompletableFuture.runAsync(
                body, task -> ThreadFactories.plain("test", true, task).start());
    }
}
