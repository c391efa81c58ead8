package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class QueueConformanceTest extends Conformance {
    private final Runnable a = job("a");
    private final Runnable b = job("b");
    private final Runnable c = job("c");

    @Test
    void theQueueShowsTheUsersOwnTasks() throws Exception {
        ThreadPoolExecutor executor = busy(5);
        BlockingQueue<Runnable> queue = executor.getQueue();

        executor.execute(a);
        Future<?> future = executor.submit(b);

        assertThat(executor.getQueue()).isSameAs(queue).containsExactly(a, (Runnable) future);
        assertThat(queue.peek()).isSameAs(a);
        assertThat(queue.size()).isEqualTo(2);
        assertThat(queue.remainingCapacity()).isEqualTo(3);
    }

    @Test
    void aTaskTakenOutNeverRuns() throws Exception {
        ThreadPoolExecutor executor = busy(9);
        BlockingQueue<Runnable> queue = executor.getQueue();
        Stream.of(a, b, c, job("d"), job("e"), job("f"), job("g"), job("h"), job("kept"))
                .forEach(executor::execute);
        List<Runnable> drained = new ArrayList<>();

        assertThat(executor.remove(c)).isTrue();
        assertThat(queue.remove(c)).isFalse();
        assertThat(queue.poll()).isSameAs(a);
        assertThat(queue.take()).isSameAs(b);
        assertThat(queue.drainTo(drained, 2)).isEqualTo(2);
        assertThat(queue.removeIf(task -> task.toString().matches("[gh]"))).isTrue();
        Iterator<Runnable> rest = queue.iterator();
        assertThat(rest.next()).hasToString("f");
        rest.remove();

        assertThat(drained).hasToString("[d, e]");
        assertThat(finish(executor)).containsExactly("kept");
        assertThat(queue.poll(1, MILLISECONDS)).isNull();
    }

    @Test
    void offersKeepToTheBoundAndAskNoHandler() throws Exception {
        ThreadPoolExecutor executor = busy(1);
        executor.setRejectedExecutionHandler(new CallerRunsPolicy());
        BlockingQueue<Runnable> queue = executor.getQueue();

        Thread.currentThread().interrupt();
        assertThat(queue.offer(a)).isTrue();
        assertThat(queue.offer(b)).isFalse();
        assertThatThrownBy(() -> queue.put(b)).isInstanceOf(InterruptedException.class);
        assertThat(queue.offer(b, 1, MILLISECONDS)).isFalse();
        assertThatIllegalStateException().isThrownBy(() -> queue.add(b));

        assertThat(finish(executor)).containsExactly("a");
    }

    @Test
    void purgeTakesOutTheCancelled() throws Exception {
        ThreadPoolExecutor executor = busy(5);
        FutureTask<Object> own = new FutureTask<>(a, null);
        executor.execute(own);
        executor.submit(b).cancel(true);
        executor.execute(c);
        own.cancel(false);

        executor.purge();

        assertThat(executor.getQueue()).containsExactly(c);
        assertThat(executor.getTaskCount()).isEqualTo(2);
    }

    @TestFactory
    Stream<DynamicTest> eachOfTheJdksQueuesGivesItsOrder() {
        Comparator<Runnable> backwards =
                Comparator.comparing(Runnable::toString).reversed();
        return Stream.of(
                order(new LinkedBlockingQueue<>(), "b", "c", "a"),
                order(new LinkedBlockingDeque<>(3), "b", "c", "a"),
                order(new LinkedTransferQueue<>(), "b", "c", "a"),
                order(new PriorityBlockingQueue<>(), "a", "b", "c"),
                order(new PriorityBlockingQueue<>() {}, "a", "b", "c"),
                order(new PriorityBlockingQueue<>(1, backwards), "c", "b", "a"));
    }

    @Test
    void aSynchronousQueueStoresNothing() throws Exception {
        ThreadPoolExecutor executor = executor(0, 2, new SynchronousQueue<>());
        hold(executor, 2);

        assertThat(executor.getQueue().remainingCapacity()).isZero();
        assertThatThrownBy(() -> executor.execute(a)).isInstanceOf(RejectedExecutionException.class);
    }

    @Test
    void tasksThatWereInTheQueueBeforeRunOnceAThreadStarts() {
        BlockingQueue<Runnable> queue = subject.bounded(2);
        queue.addAll(List.of(a, b));
        ThreadPoolExecutor executor = executor(1, 1, queue);
        assertThat(executor.getQueue()).isSameAs(queue).containsExactly(a, b);

        executor.prestartAllCoreThreads();

        eventually(() -> ran.equals(List.of("a", "b")));
    }

    @Test
    void aTaskPutStraightIntoTheObjectRuns() throws Exception {
        for (BlockingQueue<Runnable> queue : List.of(subject.bounded(2), new SynchronousQueue<Runnable>())) {
            ran.clear();
            ThreadPoolExecutor executor = executor(1, 1, queue);
            executor.prestartCoreThread();

            queue.put(a);
            queue.put(b);

            eventually(() -> ran.equals(List.of("a", "b")));
            assertThat(executor.getQueue()).isSameAs(queue);
        }
    }

    @Test
    void aTaskPutStraightIntoTheObjectIsNotLostAtTheEnd() throws Exception {
        BlockingQueue<Runnable> stoppedQueue = subject.bounded(2);
        BlockingQueue<Runnable> closedQueue = subject.bounded(2);
        ThreadPoolExecutor stopped = busy(stoppedQueue);
        ThreadPoolExecutor closed = busy(closedQueue);

        stoppedQueue.put(a);
        closedQueue.put(b);

        assertThat(stopped.shutdownNow()).containsExactly(a);
        assertThat(finish(closed)).containsExactly("b");
    }

    @Test
    void aQueueThatRefusesOffersMakesThePoolGrowFirst() throws Exception {
        AtomicReference<ThreadPoolExecutor> parent = new AtomicReference<>();
        class Reluctant extends LinkedBlockingQueue<Runnable> {
            @Override
            public boolean offer(Runnable task) {
                return parent.get().getPoolSize() == parent.get().getMaximumPoolSize() && super.offer(task);
            }
        }
        ThreadPoolExecutor executor = executor(1, 3, new Reluctant());
        parent.set(executor);

        hold(executor, 3);
        executor.execute(a);

        assertThat(executor.getQueue()).isInstanceOf(Reluctant.class).containsExactly(a);
        assertThat(finish(executor)).containsExactly("a");
    }

    @Test
    void aQueueMayRefuseEveryOfferAndLeaveThePuttingToTheHandler() throws Exception {
        ThreadPoolExecutor executor = executor(0, 2, new LinkedBlockingQueue<>() {
            @Override
            public boolean offer(Runnable task) {
                return false;
            }
        });
        executor.setRejectedExecutionHandler(HandlerConformanceTest::waitForRoom);
        hold(executor, 2);

        executor.execute(a);
        assertThat(executor.getQueue()).containsExactly(a);
        release();

        for (int i = 0; i < 200; i++) {
            assertThat(executor.submit(() -> 1).get()).isEqualTo(1);
        }
    }

    @Test
    void aQueuesOfferMayWaitForRoom() throws Exception {
        ThreadPoolExecutor executor = executor(2, 2, new LinkedBlockingQueue<>(1) {
            @Override
            public boolean offer(Runnable task) {
                try {
                    put(task);
                    return true;
                } catch (InterruptedException e) {
                    return false;
                }
            }
        });

        for (int i = 0; i < 300; i++) {
            executor.execute(a);
        }

        assertThat(finish(executor)).hasSize(300);
    }

    private DynamicTest order(BlockingQueue<Runnable> queue, String... expected) {
        return DynamicTest.dynamicTest(queue.getClass().getName(), () -> {
            ran.clear();
            ThreadPoolExecutor executor = executor(1, 1, queue);
            CompletableFuture<Void> allQueued = new CompletableFuture<>();
            executor.execute(allQueued::join);

            Stream.of(b, c, a).forEach(executor::execute);
            allQueued.complete(null);

            assertThat(finish(executor)).containsExactly(expected);
        });
    }
}
