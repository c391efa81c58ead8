package dev.bobbin.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bobbin.spi.TaskQueue;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The contract of a queue that stores nothing, so that a pool hands each task straight to a worker. */
public abstract class HandOffQueueContract {
    /** For subclasses. */
    protected HandOffQueueContract() {}

    /** Returns a new queue. */
    protected abstract TaskQueue newQueue();

    @Test
    void saysThatItStoresNothing() {
        assertTrue(newQueue().storesNothing());
    }

    @Test
    void refusesATaskAndStaysEmpty() {
        TaskQueue queue = newQueue();
        assertFalse(queue.offer(TestTasks.named("task")));
        assertTrue(queue.isEmpty());
        assertEquals(0, queue.size());
        assertEquals(List.of(), queue.snapshot());
        assertNull(queue.poll());
    }

    @Test
    void hasNoVictim() {
        assertNull(newQueue().evict(TestTasks.named("newcomer"), any -> true));
    }
}
