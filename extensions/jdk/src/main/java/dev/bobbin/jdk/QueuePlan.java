package dev.bobbin.jdk;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;

/**
 * The pool's queue for one that the user passed in.
 *
 * @param settings the keys that name it and give its bound
 * @param parts the queue, if no provider makes it
 * @param shared the same again, if the user's object holds the tasks
 */
record QueuePlan(
        Map<String, Object> settings, Parts parts, @Nullable SharedQueue shared) {
    private static final Set<Class<?>> LINKED =
            Set.of(LinkedBlockingQueue.class, LinkedBlockingDeque.class, LinkedTransferQueue.class);

    /** Only an empty queue of exactly a JDK class can be replaced: any other may do or hold anything. */
    static QueuePlan of(BlockingQueue<Runnable> queue) {
        Class<?> type = queue.getClass();
        if (DelayQueue.class.isAssignableFrom(type)) {
            throw new IllegalArgumentException(
                    "workQueue=" + type.getName() + ": it holds tasks back until they are due; use pool().schedule");
        }
        if (!queue.isEmpty()) {
            return sharing(new SharedQueue(queue));
        }
        if (LINKED.contains(type)) {
            return new QueuePlan(named("linked", queue.remainingCapacity()), Parts.none(), null);
        }
        if (type == ArrayBlockingQueue.class) {
            return new QueuePlan(named("array", queue.remainingCapacity()), Parts.none(), null);
        }
        if (type == SynchronousQueue.class) {
            return new QueuePlan(Map.of("queue", "synchronous"), Parts.none(), null);
        }
        return type == PriorityBlockingQueue.class
                ? sorted((PriorityBlockingQueue<Runnable>) queue)
                : sharing(new SharedQueue(queue));
    }

    static QueuePlan sharing(SharedQueue shared) {
        return new QueuePlan(
                named(Settings.CUSTOM, shared.bound()), Parts.none().withQueue(shared), shared);
    }

    private static QueuePlan sorted(PriorityBlockingQueue<Runnable> queue) {
        if (queue.comparator() == null) {
            return new QueuePlan(named("priority", PoolConfig.UNBOUNDED), Parts.none(), null);
        }
        Parts heap = Parts.none().withQueue(new ComparatorQueue(queue.comparator()));
        return new QueuePlan(named("comparator", PoolConfig.UNBOUNDED), heap, null);
    }

    private static Map<String, Object> named(String name, long capacity) {
        long stated = capacity > PoolConfig.MAX_CAPACITY ? PoolConfig.UNBOUNDED : Math.max(1, capacity);
        return Map.of("queue", name, "queue.capacity", stated);
    }
}
