package dev.bobbin.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlerConformanceTest extends Conformance {
    private final List<Runnable> refused = new CopyOnWriteArrayList<>();

    static void waitForRoom(Runnable task, ThreadPoolExecutor executor) {
        try {
            executor.getQueue().put(task);
        } catch (InterruptedException e) {
            throw new RejectedExecutionException(e);
        }
    }

    @Test
    void theStockHandlersDoWhatTheirNamesSay() throws Exception {
        ThreadPoolExecutor executor = full();
        assertThat(executor.getRejectedExecutionHandler()).isInstanceOf(AbortPolicy.class);

        assertThatThrownBy(() -> executor.execute(job("aborted"))).isInstanceOf(RejectedExecutionException.class);
        executor.setRejectedExecutionHandler(new DiscardPolicy());
        executor.execute(job("discarded"));
        executor.setRejectedExecutionHandler(new CallerRunsPolicy());
        executor.execute(job("on the caller"));
        assertThat(ran).containsExactly("on the caller");
        assertThat(executor.getTaskCount()).isEqualTo(2);
        assertThat(executor.getCompletedTaskCount()).isZero();
        executor.setRejectedExecutionHandler(new DiscardOldestPolicy());
        executor.execute(job("newest"));

        assertThat(finish(executor)).containsExactly("on the caller", "newest");
    }

    @Test
    void afterShutdownOnlyAbortThrowsAtAPlainTask() throws Exception {
        ThreadPoolExecutor executor = executor(1, 1, 1);
        executor.shutdown();

        assertThatThrownBy(() -> executor.execute(job("late"))).isInstanceOf(RejectedExecutionException.class);
        for (var handler : List.of(new CallerRunsPolicy(), new DiscardPolicy(), new DiscardOldestPolicy())) {
            executor.setRejectedExecutionHandler(handler);
            assertThat(executor.getRejectedExecutionHandler()).isSameAs(handler);
            executor.execute(job("late"));
        }

        assertThat(finish(executor)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyOtherHandlerGetsEachTaskOnceWithTheExecutor(boolean shutDown) throws Exception {
        ThreadPoolExecutor executor = full();
        executor.setRejectedExecutionHandler((task, from) -> {
            assertThat(from).isSameAs(executor);
            refused.add(task);
        });
        if (shutDown) {
            executor.shutdown();
        }
        Runnable plain = job("plain");

        executor.execute(plain);
        Future<?> future = executor.submit(job("submitted"));

        assertThat(refused).containsExactly(plain, (Runnable) future);
        assertThat(future).isInstanceOf(FutureTask.class).isNotDone();
        assertThat(executor.getTaskCount()).isEqualTo(2);
    }

    @Test
    void whatAHandlerThrowsReachesTheCallerUnchanged() throws Exception {
        ThreadPoolExecutor executor = full();

        for (RuntimeException thrown : List.of(new IllegalStateException(), new RejectedExecutionException())) {
            executor.setRejectedExecutionHandler((task, from) -> {
                refused.add(task);
                throw thrown;
            });
            assertThatThrownBy(() -> executor.execute(job("refused"))).isSameAs(thrown);
        }

        assertThat(refused).hasSize(2);
    }

    @Test
    void aSubclassOfAStockHandlerIsCalled() throws Exception {
        ThreadPoolExecutor executor = full();
        executor.setRejectedExecutionHandler(new DiscardOldestPolicy() {
            @Override
            public void rejectedExecution(Runnable task, ThreadPoolExecutor from) {
                refused.add(from.getQueue().peek());
                super.rejectedExecution(task, from);
            }
        });

        executor.execute(job("newest"));

        assertThat(refused).singleElement().hasToString("queued");
        assertThat(finish(executor)).containsExactly("newest");
    }

    @Test
    void aHandlerMaySubmitAgainManyTimes() throws Exception {
        ThreadPoolExecutor executor = full();
        executor.setRejectedExecutionHandler((task, from) -> {
            refused.add(task);
            if (refused.size() == 40) {
                from.getQueue().clear();
            }
            from.execute(task);
        });

        executor.execute(job("persistent"));

        assertThat(refused).hasSize(40);
        assertThat(finish(executor)).containsExactly("persistent");
    }

    @Test
    void aHandlerThatPutsWaitsForRoom() throws Exception {
        ThreadPoolExecutor executor = full();
        executor.setRejectedExecutionHandler(HandlerConformanceTest::waitForRoom);
        Thread submitter = new Thread(() -> executor.execute(job("patient")));

        submitter.start();
        eventually(() -> submitter.getState().name().endsWith("WAITING"));
        assertThat(executor.getQueue()).hasSize(1);
        release();
        submitter.join();

        assertThat(finish(executor)).containsExactly("queued", "patient");
    }

    @Test
    void aHandlerMayPutIntoTheQueueObjectItself() throws Exception {
        BlockingQueue<Runnable> queue = subject.bounded(2);
        ThreadPoolExecutor executor = executor(1, 1, queue);
        executor.setRejectedExecutionHandler((task, from) -> {
            try {
                release();
                queue.put(task);
            } catch (InterruptedException e) {
                throw new RejectedExecutionException(e);
            }
        });
        hold(executor, 1);
        List<String> names = IntStream.range(0, 200).mapToObj(String::valueOf).toList();

        names.forEach(name -> executor.execute(job(name)));

        assertThat(finish(executor)).isEqualTo(names);
    }
}
