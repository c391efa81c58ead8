package dev.bobbin.queue.array;

import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.ThreadMXBean;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestParts;
import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class ArrayQueueTest extends FifoQueueContract {
    @Override
    protected TaskQueue newQueue(int capacity) {
        return TestParts.queue("array", capacity);
    }

    @Test
    void allocatesNothingToOfferAndPoll() {
        TaskQueue queue = newQueue(100);
        Runnable task = named("task");
        cycle(queue, task, 1000);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        cycle(queue, task, 1_000_000);
        // Less than a byte for every ten tasks: what the JVM itself allocates while it compiles.
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(100_000);
    }

    @Test
    void refusesToBeUnbounded() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> newQueue(PoolConfig.UNBOUNDED))
                .withMessageContainingAll("queue.capacity=unbounded", "queue=linked");
    }

    @Test
    void refusesACapacityThatTheHeapCannotHold() {
        assumeTrue(Runtime.getRuntime().maxMemory() < 8L << 30);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> newQueue(1_000_000_000))
                .withMessageContainingAll("queue.capacity=1000000000", "4096 MB", "half of the heap");
    }

    private static void cycle(TaskQueue queue, Runnable task, int times) {
        for (int i = 0; i < times; i++) {
            if (!queue.offer(task) || queue.poll() != task) {
                throw new AssertionError("lost the task in cycle " + i);
            }
        }
    }
}
