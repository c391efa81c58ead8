package dev.bobbin.testkit;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.Tasks;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The API's own queues are tested here, since the kit depends on the API. */
class TaskQueuesTest {
    private static final Comparator<Runnable> BY_RANK = Comparator.comparing(task -> ((Job) task).rank());

    @Nested
    class Fifo extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TaskQueues.fifo(capacity);
        }
    }

    @Nested
    class FifoOfNoCapacity extends HandOffQueueContract {
        @Override
        protected TaskQueue newQueue() {
            return TaskQueues.fifo(0);
        }
    }

    @Nested
    class AdaptedArrayQueue extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TaskQueues.adapt(new ArrayBlockingQueue<>(capacity));
        }
    }

    @Nested
    class AdaptedTransferQueue extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TaskQueues.adapt(new LinkedTransferQueue<>(), capacity);
        }
    }

    @Nested
    class AdaptedQueueThatCannotRemove extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TaskQueues.adapt(new LinkedBlockingQueue<>(capacity) {
                @Override
                public Iterator<Runnable> iterator() {
                    throw new UnsupportedOperationException();
                }
            });
        }
    }

    @Nested
    class AdaptedPriorityQueueOfEqualTasks extends TaskQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TaskQueues.adapt(new PriorityBlockingQueue<>(1, BY_RANK), capacity);
        }

        @Override
        protected Runnable newTask(int number) {
            return new Job(number % 3);
        }
    }

    @Nested
    class AdaptedSynchronousQueue extends HandOffQueueContract {
        @Override
        protected TaskQueue newQueue() {
            return TaskQueues.adapt(new SynchronousQueue<>());
        }
    }

    @Test
    void aComparatorSeesTheUsersTasksAndEnvelopesComeBackOut() {
        TaskQueue queue = TaskQueues.adapt(new PriorityBlockingQueue<>(1, BY_RANK));
        List<Runnable> tasks = List.of(envelope(new Job(1), 0, "x"), new Job(2), envelope(new Job(3), 0, "y"));
        IntStream.of(2, 0, 1).forEach(index -> queue.offer(tasks.get(index)));
        assertThat(drain(queue)).isEqualTo(tasks);
    }

    @Test
    void comparableCallablesSortInTheirNaturalOrder() {
        TaskQueue queue = TaskQueues.adapt(new PriorityBlockingQueue<>());
        IntStream.of(2, 3, 1).forEach(rank -> queue.offer(envelope(new Query(rank), 0, "")));
        assertThat(drain(queue))
                .extracting(Tasks::userObject)
                .containsExactly(new Query(1), new Query(2), new Query(3));
    }

    @Test
    void anAdaptedPriorityQueueEvictsItsLeastUrgentTask() {
        TaskQueue queue = TaskQueues.adapt(new PriorityBlockingQueue<>(1, BY_RANK), 3);
        IntStream.of(1, 5, 3).forEach(rank -> queue.offer(new Job(rank)));
        assertThat(queue.evict(new Job(6), any -> true)).isNull();
        assertThat(queue.evict(new Job(2), any -> true)).isEqualTo(new Job(5));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void aComparatorThatThrowsDuringAnOfferLosesNeitherTasksNorOrder(int comparisonsBefore) {
        AtomicInteger countdown = new AtomicInteger(-1);
        TaskQueue queue = heapThatFailsAtZero(countdown);
        List<Runnable> tasks = queue.snapshot();
        countdown.set(comparisonsBefore);
        assertThatThrownBy(() -> queue.offer(new Job(0))).hasMessage("cannot compare");
        assertThat(drain(queue)).isEqualTo(tasks);
    }

    @Test
    void aComparatorThatThrowsDuringAPollLosesNoTask() {
        AtomicInteger countdown = new AtomicInteger(-1);
        TaskQueue queue = heapThatFailsAtZero(countdown);
        List<Runnable> tasks = queue.snapshot();
        countdown.set(2);
        assertThatThrownBy(queue::poll).hasMessage("cannot compare");
        assertThat(drain(queue)).isEqualTo(tasks);
    }

    @Test
    void aQueueThatWithholdsATaskIsReportedAndTheTaskKept() {
        TaskQueue queue = TaskQueues.adapt(new LinkedBlockingQueue<>() {
            @Override
            public Runnable poll() {
                return null;
            }
        });
        queue.offer(new Job(1));
        assertThatThrownBy(queue::poll).hasMessageContaining("did not give back a task");
        assertThat(drain(queue)).containsExactly(new Job(1));
    }

    @Test
    @SuppressWarnings({"unchecked", "rawtypes"})
    void refusesADelayQueue() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TaskQueues.adapt((BlockingQueue) new DelayQueue<>()))
                .withMessageContaining("holds tasks back");
    }

    @Test
    void refusesAQueueThatIsNotEmpty() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TaskQueues.adapt(new LinkedBlockingQueue<>(List.of(new Job(1)))))
                .withMessageContaining("already holds tasks");
    }

    private static TaskQueue heapThatFailsAtZero(AtomicInteger countdown) {
        TaskQueue queue = TaskQueues.adapt(new PriorityBlockingQueue<>(1, (first, second) -> {
            if (countdown.getAndDecrement() == 0) {
                throw new IllegalStateException("cannot compare");
            }
            return BY_RANK.compare(first, second);
        }));
        IntStream.rangeClosed(1, 20).forEach(rank -> queue.offer(new Job(rank)));
        return queue;
    }

    private record Job(int rank) implements Runnable {
        @Override
        public void run() {}
    }

    private record Query(int rank) implements Callable<Integer>, Comparable<Query> {
        @Override
        public Integer call() {
            return rank;
        }

        @Override
        public int compareTo(Query other) {
            return Integer.compare(rank, other.rank);
        }
    }
}
