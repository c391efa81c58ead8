package dev.bobbin.jdk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestTasks;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class QueueContractsTest {
    @Nested
    class AUsersQueue extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            SharedQueue queue = new SharedQueue(new LinkedBlockingQueue<>(capacity));
            queue.open();
            return queue;
        }

        @Override
        protected Runnable newTask(int number) {
            Runnable task = TestTasks.named("task-" + number);
            return number % 3 == 0 ? TestTasks.envelope(task, 0, "") : task;
        }
    }

    @Nested
    class AComparatorsQueue {
        private final Random random = new Random(1);
        private boolean broken;
        private final Comparator<Runnable> order = (first, second) -> {
            if (broken) {
                throw new IllegalStateException();
            }
            return Integer.compare(((Ranked) first).rank(), ((Ranked) second).rank());
        };
        private final TaskQueue queue = new ComparatorQueue(order);

        @Test
        void agreesWithTheJdksHeapAsItGrowsAndShrinks() {
            PriorityQueue<Runnable> model = new PriorityQueue<>(order);
            for (int step = 0; step < 20_000; step++) {
                int choice = random.nextInt(1_000);
                if (choice == 0) {
                    queue.remove(task -> ((Ranked) task).rank() % 7 == 0, Integer.MAX_VALUE);
                    model.removeIf(task -> ((Ranked) task).rank() % 7 == 0);
                } else if (choice < (step / 2_500 % 2 == 0 ? 800 : 200)) {
                    Runnable task = new Ranked(random.nextInt(500));
                    queue.offer(task);
                    model.add(task);
                } else {
                    assertThat(queue.poll()).isEqualTo(model.poll());
                }
            }
            assertThat(queue.snapshot()).containsExactlyInAnyOrderElementsOf(model);
        }

        @Test
        void losesNothingWhenTheComparatorThrows() {
            List<Runnable> tasks = new ArrayList<>();
            random.ints(100).mapToObj(Ranked::new).forEach(tasks::add);
            tasks.forEach(queue::offer);

            broken = true;

            assertThatIllegalStateException().isThrownBy(() -> queue.offer(new Ranked(0)));
            assertThat(Stream.generate(queue::poll).takeWhile(Objects::nonNull))
                    .containsExactlyInAnyOrderElementsOf(tasks);
        }

        @Test
        void evictsTheLeastUrgent() {
            Stream.of(2, 9, 5).map(Ranked::new).forEach(queue::offer);

            assertThat(queue.evict(new Ranked(10), any -> true)).isNull();
            assertThat(queue.evict(new Ranked(1), any -> true)).isEqualTo(new Ranked(9));
            assertThat(queue.size()).isEqualTo(2);
        }
    }

    private record Ranked(int rank) implements Runnable {
        @Override
        public void run() {}
    }
}
