package dev.bobbin.itests.queues;

import static dev.bobbin.testkit.TestTasks.named;

import dev.bobbin.spi.TaskQueue;
import org.jetbrains.lincheck.datastructures.Operation;

/** The calls on a queue that promises no order. All tasks are one object, so any of them is the right one to come out. */
public abstract class UnorderedCalls {
    private static final Runnable TASK = named("task");

    private final TaskQueue queue;

    UnorderedCalls(TaskQueue queue) {
        this.queue = queue;
    }

    @Operation
    public boolean offer() {
        return queue.offer(TASK);
    }

    @Operation
    public boolean poll() {
        return queue.poll() != null;
    }

    @Operation
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    @Operation
    public int size() {
        return queue.size();
    }

    /** Takes nothing out, but holds up every lane. */
    @Operation
    public int removeNone() {
        return queue.remove(any -> false, 1).size();
    }
}
