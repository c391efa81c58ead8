package dev.bobbin.testkit;

import static dev.bobbin.testkit.TestTasks.drain;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.bobbin.spi.TaskQueue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract of a queue that gives out tasks of one priority and one owner in the order of their arrival. */
public abstract class FifoQueueContract extends TaskQueueContract {
    /** For subclasses. */
    protected FifoQueueContract() {}

    @Test
    void keepsTheOrderOfArrival() {
        TaskQueue queue = newQueue(100);
        for (int round = 0; round < 5; round++) {
            List<Runnable> tasks = fill(queue, 90);
            assertEquals(tasks, queue.snapshot());
            assertEquals(tasks, drain(queue));
        }
    }

    @Test
    void keepsTheOrderAroundRemovedTasks() {
        TaskQueue queue = newQueue(100);
        List<Runnable> tasks = fill(queue, 100);
        List<Runnable> unwanted = List.of(tasks.get(0), tasks.get(17), tasks.get(18), tasks.get(99));
        assertEquals(unwanted, queue.remove(unwanted::contains, Integer.MAX_VALUE));
        tasks.removeAll(unwanted);
        assertEquals(tasks, drain(queue));
    }

    @Test
    void evictsTheOldestTaskThatMayBeEvicted() {
        TaskQueue queue = newQueue(3);
        List<Runnable> tasks = fill(queue, 3);
        assertSame(tasks.get(1), queue.evict(task(3), task -> task != tasks.get(0)));
        assertEquals(List.of(tasks.get(0), tasks.get(2)), drain(queue));
    }
}
