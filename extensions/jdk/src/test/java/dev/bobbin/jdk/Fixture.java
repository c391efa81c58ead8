package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadPoolExecutor;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;

/** Holds workers, records runs, and ends every executor that a test made. */
@Timeout(120)
abstract class Fixture {
    static final int PATIENCE = 60;

    final List<String> ran = new CopyOnWriteArrayList<>();

    private final List<ThreadPoolExecutor> executors = new CopyOnWriteArrayList<>();
    private final Semaphore gate = new Semaphore(0);

    @AfterEach
    void endExecutors() throws InterruptedException {
        release();
        for (ThreadPoolExecutor executor : executors) {
            executor.shutdownNow();
            assertThat(executor.awaitTermination(PATIENCE, SECONDS)).isTrue();
        }
    }

    <T extends ThreadPoolExecutor> T ended(T executor) {
        executors.add(executor);
        return executor;
    }

    /** Returns once so many more workers are held. They ignore interrupts until {@link #release}. */
    void hold(ThreadPoolExecutor executor, int workers) throws InterruptedException {
        CountDownLatch held = new CountDownLatch(workers);
        for (int i = 0; i < workers; i++) {
            executor.execute(() -> {
                held.countDown();
                gate.acquireUninterruptibly();
            });
        }
        awaitOpen(held);
    }

    void release() {
        gate.release(1_000);
    }

    /** Lets the workers go, and returns what had run by the executor's end. */
    List<String> finish(ThreadPoolExecutor executor) throws InterruptedException {
        executor.shutdown();
        release();
        assertThat(executor.awaitTermination(PATIENCE, SECONDS)).isTrue();
        return ran;
    }

    Job job(String name) {
        return new Job(name);
    }

    static void awaitOpen(CountDownLatch latch) throws InterruptedException {
        assertThat(latch.await(PATIENCE, SECONDS)).isTrue();
    }

    static void eventually(Callable<Boolean> condition) {
        Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInterval(Duration.ofMillis(2))
                .atMost(PATIENCE, SECONDS)
                .until(condition);
    }

    /** Records its run, and sorts by its name. */
    final class Job implements Runnable, Comparable<Job> {
        private final String name;

        Job(String name) {
            this.name = name;
        }

        @Override
        public void run() {
            ran.add(name);
        }

        @Override
        public int compareTo(Job other) {
            return name.compareTo(other.name);
        }

        @Override
        public String toString() {
            return name;
        }
    }
}
