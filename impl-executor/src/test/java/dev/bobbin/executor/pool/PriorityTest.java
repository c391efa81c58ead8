package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.spi.TaskQueues;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The order of a priority queue, through every way of handing over a task. */
class PriorityTest extends PoolTest {
    private final Trace trace = new Trace();
    private final ManagedPool pool = open("core=1 queue=priority queue.capacity=500");
    private final Job blocker = occupy(pool);

    private record Ranked(int rank, Runnable body) implements Runnable, Callable<Integer>, Comparable<Ranked> {
        @Override
        public void run() {
            body.run();
        }

        @Override
        public Integer call() {
            run();
            return rank;
        }

        @Override
        public int compareTo(Ranked other) {
            return Integer.compare(rank, other.rank);
        }
    }

    private record Quarrelsome() implements Runnable, Comparable<Quarrelsome> {
        @Override
        public void run() {}

        @Override
        public int compareTo(Quarrelsome other) {
            return 0;
        }
    }

    private Ranked ranked(int rank, Object label) {
        return new Ranked(rank, trace.task(label));
    }

    private List<Object> order() {
        blocker.release();
        drain(pool);
        return trace.order();
    }

    @Test
    void higherRunsFirstHoweverItWasSubmitted() {
        pool.withPriority(Integer.MIN_VALUE).execute(trace.task("lowest"));
        pool.execute(trace.task("default"));
        pool.withPriority(1).submit(trace.task("submit"));
        CompletableFuture.runAsync(trace.task("stage"), pool.withPriority(2));
        Caller.calling(() -> pool.withPriority(3).invokeAll(List.of(Executors.callable(trace.task("all")))))
                .awaitBlocked();
        Caller.calling(() -> pool.withPriority(4).invokeAny(List.of(Executors.callable(trace.task("any")))))
                .awaitBlocked();
        pool.withPriority(Integer.MAX_VALUE).execute(trace.task("highest"));
        assertThat(order()).containsExactly("highest", "any", "all", "stage", "submit", "default", "lowest");
    }

    @Test
    void tiesRunInOrderOfArrival() {
        IntStream.range(0, 300).forEach(i -> pool.withPriority(5).execute(ranked(1, i)));
        assertThat(order()).isEqualTo(IntStream.range(0, 300).boxed().toList());
    }

    @Test
    void priorityComesBeforeComparableAndComparableBeforeArrival() {
        pool.execute(ranked(3, "third"));
        pool.submit((Callable<Integer>) ranked(2, "second"));
        pool.submit((Runnable) ranked(1, "first"));
        pool.withPriority(1).submit(ranked(9, "urgent"), "result");
        assertThat(order()).containsExactly("urgent", "first", "second", "third");
    }

    @Test
    void aCancelledComparableTaskDoesNotDisturbTheOrder() {
        pool.execute(ranked(3, 3));
        pool.submit((Runnable) ranked(2, 2)).cancel(false);
        pool.execute(ranked(1, 1));
        pool.execute(ranked(4, 4));
        assertThat(order()).containsExactly(1, 3, 4);
    }

    @Test
    void aTaskThatCannotBeComparedIsRefusedAndHarmsNoOther() {
        pool.execute(ranked(2, 2));
        assertRejected(() -> pool.execute(new Quarrelsome()));
        assertRejected(() -> pool.submit(new Quarrelsome()));
        pool.execute(ranked(1, 1));
        assertThat(pool.stats().queueSize()).isEqualTo(2);
        assertThat(order()).containsExactly(1, 2);
    }

    @Test
    void aTimerFiresWhateverTheQueueHolds() {
        pool.execute(ranked(1, 1));
        Future<?> timer = pool.schedule(new Quarrelsome(), 1, MILLISECONDS);
        eventually(() -> assertThat(pool.stats().queueSize()).isEqualTo(2));
        assertThat(order()).containsExactly(1);
        assertThat(resultOf(timer)).isNull();
    }

    @Test
    void aPriorityGivenToAFifoQueueIsReportedOnce() {
        ManagedPool fifo = open("name=plain core=1");
        IntStream.range(1, 10).forEach(priority -> fifo.withPriority(priority).execute(NOTHING));
        pool.withPriority(1).execute(NOTHING);
        assertThat(reports.messages()).singleElement().asString().contains("plain", "priorit");
    }

    @Test
    void anAdaptedQueuesComparatorSeesTheUsersTasks() {
        Comparator<Runnable> descending = Comparator.comparing(task -> -((Ranked) task).rank());
        ManagedPool adapted =
                open("core=1", Parts.none().withQueue(TaskQueues.adapt(new PriorityBlockingQueue<>(4, descending))));
        Job inTheWay = occupy(adapted);
        adapted.submit((Runnable) ranked(1, 1));
        adapted.execute(ranked(3, 3));
        adapted.submit((Callable<Integer>) ranked(2, 2));
        inTheWay.release();
        drain(adapted);
        assertThat(trace.order()).containsExactly(3, 2, 1);
    }
}
