package dev.bobbin.queue.priority;

import static dev.bobbin.testkit.TestTasks.envelope;
import static dev.bobbin.testkit.TestTasks.named;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TaskQueueContract;
import dev.bobbin.testkit.TestParts;
import java.util.Map;
import org.junit.jupiter.api.Nested;

class PriorityContractTest {
    @Nested
    class WithOneLevel extends FifoQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TestParts.queue("priority", capacity);
        }
    }

    @Nested
    class WithManyLevelsOfMixedTasksAndAging extends TaskQueueContract {
        @Override
        protected TaskQueue newQueue(int capacity) {
            return TestParts.queue("priority", Map.of("queue.capacity", capacity, "queue.aging", "1ms"));
        }

        @Override
        protected Runnable newTask(int number) {
            Runnable task = number % 3 == 0 ? named("plain-" + number) : new Job(number % 7, "job-" + number);
            return envelope(task, number % 5 == 0 ? number * 7919 : number % 4, "");
        }
    }
}
