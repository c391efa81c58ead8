package dev.bobbin.queue.linked;

import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestParts;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinkedQueueTest extends FifoQueueContract {
    @Override
    protected TaskQueue newQueue(int capacity) {
        return TestParts.queue("linked", capacity);
    }

    @Test
    void growsPastTheDefaultCapacityWhenUnbounded() {
        TaskQueue queue = TestParts.queue("linked", Map.of("queue.capacity", "unbounded"));
        assertThat(IntStream.range(0, 100_000).allMatch(i -> queue.offer(named("task"))))
                .isTrue();
    }
}
