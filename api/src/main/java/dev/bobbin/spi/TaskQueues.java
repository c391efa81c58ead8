package dev.bobbin.spi;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.SynchronousQueue;

/** Ready-made queues, to use as they are or to build on. */
public final class TaskQueues {
    private TaskQueues() {}

    /**
     * Returns a lock-free first-in-first-out queue whose memory follows its size.
     *
     * @param capacity exactly how many tasks it holds: 0 stores nothing, and {@link Integer#MAX_VALUE} is unbounded
     */
    public static TaskQueue fifo(int capacity) {
        return new FifoQueue(capacity);
    }

    /**
     * Turns a JDK-style queue into a pool's queue, with the bound and the order that it has. It must be empty, and
     * give a task to {@code poll} whenever it holds one. A task that others put into it runs too, but wakes no worker.
     * Nobody else may take from it.
     *
     * <p>Its comparator sees the {@code Runnable} that the user handed over, for {@code submit} too. A {@code Callable}
     * is shown as a {@code Runnable} that compares as the callable does, and that {@link Tasks#userObject} unwraps.
     *
     * @throws IllegalArgumentException if the queue is not empty, or is a {@link DelayQueue}
     */
    public static TaskQueue adapt(BlockingQueue<Runnable> queue) {
        return adapt(queue, Integer.MAX_VALUE);
    }

    /** As {@link #adapt(BlockingQueue)}, holding at most {@code capacity} tasks even if the queue has no bound. */
    public static TaskQueue adapt(BlockingQueue<Runnable> queue, int capacity) {
        String type = queue.getClass().getName();
        if (DelayQueue.class.isInstance(queue)) {
            throw new IllegalArgumentException(type + " holds tasks back until they are due; use the pool's schedule");
        }
        if (!queue.isEmpty()) {
            throw new IllegalArgumentException(type + " already holds tasks; adapt it empty, and submit them");
        }
        if (capacity <= 0 || queue instanceof SynchronousQueue) {
            return fifo(Math.min(capacity, 0));
        }
        int bound = Math.min(capacity, queue.remainingCapacity());
        if (isPlainFifo(queue.getClass())) {
            return FifoAdapter.of(queue, bound);
        }
        return OrderingAdapter.of(queue, bound);
    }

    /** Exactly these classes: a subclass may reorder its tasks or look at them. */
    private static boolean isPlainFifo(Class<?> type) {
        return type == ArrayBlockingQueue.class
                || type == LinkedBlockingQueue.class
                || type == LinkedBlockingDeque.class
                || type == LinkedTransferQueue.class;
    }
}
