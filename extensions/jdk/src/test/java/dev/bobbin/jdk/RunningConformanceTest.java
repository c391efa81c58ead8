package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunningConformanceTest extends Conformance {
    private static final Callable<String> FAILING = () -> {
        throw new IOException("no disk");
    };

    @Test
    void futuresCarryResultsAndFailures() throws Exception {
        ThreadPoolExecutor executor = executor(2, 2, 8);

        assertThat(executor.submit(() -> "called").get()).isEqualTo("called");
        assertThat(executor.submit(job("a"), "given").get()).isEqualTo("given");
        assertThat(executor.submit(job("b")).get()).isNull();
        assertThatThrownBy(executor.submit(FAILING)::get).hasCauseInstanceOf(IOException.class);
        assertThat(ran).containsExactly("a", "b");
    }

    @Test
    void nullIsNoTask() {
        ThreadPoolExecutor executor = executor(1, 1, 8);
        List<Callable<String>> withNull = Arrays.asList(() -> "", null);

        assertThatNullPointerException().isThrownBy(() -> executor.execute(null));
        assertThatNullPointerException().isThrownBy(() -> executor.submit((Runnable) null));
        assertThatNullPointerException().isThrownBy(() -> executor.submit((Callable<?>) null));
        assertThatNullPointerException().isThrownBy(() -> executor.invokeAll(withNull));
        assertThatNullPointerException().isThrownBy(() -> executor.invokeAny(null));
        assertThatNullPointerException().isThrownBy(() -> executor.invokeAll(List.of(FAILING), 1, null));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.invokeAny(List.of()));
    }

    @Test
    void invokeAllAndInvokeAnyGiveWhatSucceeded() throws Exception {
        ThreadPoolExecutor executor = executor(2, 2, 8);
        List<Callable<String>> tasks = List.of(FAILING, () -> "good");

        assertThat(executor.invokeAll(tasks)).hasSize(2).allMatch(Future::isDone);
        assertThat(executor.invokeAll(tasks, PATIENCE, SECONDS).get(1).get()).isEqualTo("good");
        assertThat(executor.invokeAny(tasks)).isEqualTo("good");
        assertThatThrownBy(() -> executor.invokeAny(List.of(FAILING), PATIENCE, SECONDS))
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aTimeOutCancelsWhatHasNotRun() throws Exception {
        ThreadPoolExecutor executor = busy(8);
        List<Callable<Object>> tasks = List.of(Executors.callable(job("late")));

        assertThat(executor.invokeAll(tasks, 1, MILLISECONDS)).singleElement().matches(Future::isCancelled);
        assertThatThrownBy(() -> executor.invokeAny(tasks, 1, MILLISECONDS)).isInstanceOf(TimeoutException.class);
        assertThat(finish(executor)).isEmpty();
    }

    @Test
    void shutdownGoesThroughItsStatesAndRunsTheBacklog() throws Exception {
        ThreadPoolExecutor executor = full();
        assertThat(executor.isShutdown() || executor.isTerminating()).isFalse();

        executor.shutdown();

        assertThat(executor.isShutdown() && executor.isTerminating()).isTrue();
        assertThat(executor.awaitTermination(Long.MIN_VALUE, MILLISECONDS)).isFalse();
        assertThat(finish(executor)).containsExactly("queued");
        assertThat(executor.isTerminated()).isTrue();
        assertThat(executor.isTerminating()).isFalse();
    }

    @Test
    void shutdownNowHandsBackTheBacklogUncancelled() throws Exception {
        ThreadPoolExecutor executor = busy(8);
        Runnable plain = job("plain");
        executor.execute(plain);
        Future<?> future = executor.submit(job("submitted"));

        assertThat(executor.shutdownNow()).containsExactly(plain, (Runnable) future);

        assertThat(future.isDone()).isFalse();
        assertThat(executor.getQueue()).isEmpty();
        assertThat(finish(executor)).isEmpty();
    }

    @Test
    void everyTaskRunsOnceUnderLoadWhileTheSettingsChange() throws Exception {
        ThreadPoolExecutor executor = executor(2, 4, 16);
        List<RejectedExecutionHandler> handlers =
                List.of(new CallerRunsPolicy(), (task, full) -> task.run(), HandlerConformanceTest::waitForRoom);
        executor.setRejectedExecutionHandler(handlers.get(0));
        AtomicIntegerArray runs = new AtomicIntegerArray(12_000);
        ThreadPoolExecutor producers = ended(Subject.JDK.make(3, 3, new SynchronousQueue<>()));
        List<Callable<Object>> shares = new ArrayList<>();
        for (int share = 0; share < 3; share++) {
            int first = share;
            shares.add(Executors.callable(() -> {
                for (int i = first; i < runs.length(); i += 3) {
                    int id = i;
                    executor.execute(() -> runs.incrementAndGet(id));
                    if (i % 500 == 0) {
                        executor.setRejectedExecutionHandler(handlers.get(first));
                        executor.setCorePoolSize(first + 1);
                        assertThat(executor.getQueue().stream().count()).isNotNegative();
                    }
                }
            }));
        }

        for (Future<Object> share : producers.invokeAll(shares)) {
            share.get();
        }

        finish(executor);
        assertThat(IntStream.range(0, runs.length()).filter(id -> runs.get(id) != 1))
                .isEmpty();
    }
}
