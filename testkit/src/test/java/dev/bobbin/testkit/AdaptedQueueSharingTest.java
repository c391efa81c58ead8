package dev.bobbin.testkit;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.Tasks;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An adapted queue whose owner goes on putting tasks into it, and the cost of keeping one full. */
class AdaptedQueueSharingTest {
    static List<BlockingQueue<Runnable>> queues() {
        return List.of(
                new ArrayBlockingQueue<>(10),
                new LinkedBlockingQueue<>(),
                new LinkedBlockingDeque<>(),
                new LinkedTransferQueue<>(),
                new LinkedBlockingQueue<>() {},
                new PriorityBlockingQueue<>());
    }

    @ParameterizedTest
    @MethodSource("queues")
    void aStrangersTaskLeavesTooAndStrandsNoOther(BlockingQueue<Runnable> real) throws InterruptedException {
        TaskQueue queue = TaskQueues.adapt(real);
        real.put(new Job(1));
        assertThat(queue.isEmpty()).isFalse();
        Runnable accepted = envelope(new Job(2), 0, "");
        queue.offer(accepted);
        real.put(new Job(3));
        assertThat(queue.size()).isEqualTo(3);
        assertThat(drain(queue)).containsExactly(new Job(1), accepted, new Job(3));
        assertThat(queue.size()).isZero();
    }

    @ParameterizedTest
    @MethodSource("queues")
    void aStrangersTaskCanBeSeenAndRemoved(BlockingQueue<Runnable> real) throws InterruptedException {
        TaskQueue queue = TaskQueues.adapt(real);
        queue.offer(new Job(1));
        real.put(new Job(2));
        assertThat(queue.snapshot()).containsExactly(new Job(1), new Job(2));
        assertThat(queue.remove(any -> true, 10)).containsExactly(new Job(1), new Job(2));
        assertThat(real).isEmpty();
        assertThat(queue.poll()).isNull();
    }

    @Test
    void aStrangersTaskSurvivesATaskThatIsRefused() throws InterruptedException {
        BlockingQueue<Runnable> real = new PriorityBlockingQueue<>();
        TaskQueue queue = TaskQueues.adapt(real);
        real.put(new Job(1));
        assertThatThrownBy(() -> queue.offer(TestTasks.named("unsortable"))).isInstanceOf(ClassCastException.class);
        assertThat(drain(queue)).containsExactly(new Job(1));
    }

    @Test
    void theCapacityIsTheLowerOfTheTwoBounds() {
        assertThat(TaskQueues.adapt(new ArrayBlockingQueue<>(7)).capacity()).isEqualTo(7);
        assertThat(TaskQueues.adapt(new ArrayBlockingQueue<>(7), 5).capacity()).isEqualTo(5);
        assertThat(TaskQueues.adapt(new PriorityBlockingQueue<>()).capacity()).isEqualTo(Integer.MAX_VALUE);
    }

    @Test
    void evictionFromAPriorityQueueIsRightAndNeedsFewComparisons() {
        int capacity = 5000;
        int steps = 4 * capacity;
        Comparator<Runnable> order = Comparator.comparing(task -> (Job) Tasks.userObject(task));
        AtomicLong comparisons = new AtomicLong();
        TaskQueue queue = TaskQueues.adapt(
                new PriorityBlockingQueue<>(1, (first, second) -> {
                    comparisons.incrementAndGet();
                    return order.compare(first, second);
                }),
                capacity);
        TreeSet<Runnable> model = new TreeSet<>(order);
        Predicate<Runnable> evictable = task -> ((Job) Tasks.userObject(task)).rank() % 1000 != 0;
        Random random = new Random(1);
        for (int step = 0; step < steps; step++) {
            Runnable task = envelope(new Job((long) (random.nextInt(steps) - step) * steps + step), 0, "");
            if (step % 10 == 9) {
                assertThat(queue.poll()).isSameAs(model.pollFirst());
            } else if (model.size() == capacity) {
                Runnable victim = model.descendingSet().stream()
                        .filter(evictable)
                        .findFirst()
                        .filter(least -> order.compare(task, least) < 0)
                        .orElse(null);
                assertThat(queue.evict(task, evictable)).isSameAs(victim);
                assertThat(victim == null || model.remove(victim)).isTrue();
            }
            assertThat(queue.offer(task)).isEqualTo(model.size() < capacity && model.add(task));
            assertThat(queue.size()).isEqualTo(model.size());
        }
        assertThat(drain(queue)).isEqualTo(List.copyOf(model));
        assertThat(comparisons.get()).isLessThan(steps * 500L);
    }

    private record Job(long rank) implements Runnable, Comparable<Job> {
        @Override
        public void run() {}

        @Override
        public int compareTo(Job other) {
            return Long.compare(rank, other.rank);
        }
    }
}
