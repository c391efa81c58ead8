package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that wait for a worker: the pool's queue and, ahead of it, the overflow lane.
 *
 * <p>An accepted task that finds the queue full pushes the queue's head into the overflow lane. Workers empty that lane
 * first, so order is kept, nothing starves, and the queue stays full until the backlog is within its capacity again.
 *
 * <p>Tasks are moved only under the pool's lock and inside {@link #frozen}, which sends submitters and workers to that
 * lock. A submitter that was already past the check may still reach the old queue, and then calls
 * {@link #collectStragglers}.
 */
final class Backlog {
    /** A worker that stays in a poll for longer is held up in a plug-in's code, and not just by a pause. */
    private static final long POLL_PATIENCE = 3 * Clock.SECOND;

    private final Engine engine;

    // Guarded by the pool's lock.
    private TaskQueue queue;
    private ArrayDeque<Runnable> overflow = new ArrayDeque<>(0);

    /** The queue, or null while tasks are being moved. */
    private volatile @Nullable TaskQueue intake;

    /** The queue, or null while tasks are being moved or the overflow lane comes first. */
    private volatile @Nullable TaskQueue outlet;

    private volatile boolean storesNothing;
    private volatile boolean prioritiesChecked;

    Backlog(Engine engine, TaskQueue queue) {
        this.engine = engine;
        this.queue = queue;
        storesNothing = queue.storesNothing();
        intake = queue;
        outlet = queue;
    }

    @Nullable
    TaskQueue intake() {
        return intake;
    }

    TaskQueue awaitIntake() {
        TaskQueue current = intake;
        return current != null ? current : engine.locked(() -> queue);
    }

    boolean storesNothing() {
        return storesNothing;
    }

    int capacity() {
        return storesNothing ? 0 : engine.wiring.config.queueCapacity();
    }

    boolean offer(TaskQueue target, Runnable task) {
        try {
            return target.offer(task);
        } catch (Throwable fault) {
            throw refusal(fault);
        }
    }

    private RejectedExecutionException refusal(Throwable fault) {
        return engine.refusal(engine.wiring.parts.describe(PartKind.QUEUE) + " threw " + fault, fault);
    }

    /** Says once for each queue that it ignores priorities. */
    void checkOrdersByPriority() {
        TaskQueue current = intake;
        if (!prioritiesChecked
                && current != null
                && engine.locked(this::markPrioritiesChecked)
                && !current.ordersByPriority()) {
            engine.warn(
                    engine.wiring.parts.describe(PartKind.QUEUE) + " ignores priorities; queue=priority keeps them",
                    null);
        }
    }

    private boolean markPrioritiesChecked() {
        boolean first = !prioritiesChecked;
        prioritiesChecked = true;
        return first;
    }

    @Nullable
    Runnable take(Worker worker) {
        // Pairs with frozen: either it sees this flag and waits, or this thread sees no outlet.
        worker.beginPoll();
        TaskQueue source = outlet;
        Runnable task;
        try {
            task = source == null ? null : source.poll();
        } catch (Throwable fault) {
            worker.endPoll();
            degrade(source, fault);
            return takeUnderLock();
        }
        worker.endPoll();
        return source == null ? takeUnderLock() : task;
    }

    /** Takes the head on behalf of a worker that has been claimed. */
    @Nullable
    Runnable takeForAnother() {
        return storesNothing && outlet != null ? null : takeUnderLock();
    }

    private @Nullable Runnable takeUnderLock() {
        engine.lock.lock();
        try {
            Runnable task = overflow.poll();
            if (task != null) {
                publish();
                return task;
            }
            return queue.poll();
        } catch (Throwable fault) {
            degrade(queue, fault);
            return takeUnderLock();
        } finally {
            engine.lock.unlock();
        }
    }

    /** May answer false for an empty backlog while tasks are being moved. */
    boolean isEmpty() {
        TaskQueue source = outlet;
        try {
            return source != null && source.isEmpty() && outlet == source;
        } catch (Throwable fault) {
            degrade(source, fault);
            return false;
        }
    }

    int size() {
        TaskQueue source = outlet;
        if (source != null) {
            int size = sizeOf(source);
            if (outlet == source) {
                return size;
            }
        }
        return engine.locked(() -> sizeOf(queue) + overflow.size());
    }

    private int sizeOf(TaskQueue source) {
        try {
            return source.size();
        } catch (Throwable fault) {
            degrade(source, fault);
            return size();
        }
    }

    List<Runnable> remove(Predicate<Runnable> filter, int limit) {
        return engine.locked(() -> {
            List<Runnable> removed = new ArrayList<>();
            if (!overflow.isEmpty()) {
                ArrayDeque<Runnable> kept = new ArrayDeque<>();
                overflow.forEach(task -> (removed.size() < limit && filter.test(task) ? removed : kept).add(task));
                overflow = kept;
                publish();
            }
            int fromOverflow = removed.size();
            try {
                removed.addAll(queue.remove(filter, limit - removed.size()));
            } catch (Throwable fault) {
                // The stand-in cannot fail, so if this throws again it was the filter.
                degrade(queue, fault);
                removed.addAll(queue.remove(filter, limit - removed.size()));
            }
            if (removed.size() > fromOverflow && !overflow.isEmpty()) {
                frozen(this::refill);
            }
            return removed;
        });
    }

    /** Gives freed places to the overflow lane's tasks, since newcomers must not get them. */
    private void refill() {
        List<Runnable> tasks = new ArrayList<>(overflow);
        tasks.addAll(QueueSwap.drain(queue, engine));
        overflow.clear();
        QueueSwap.load(tasks, queue, overflow);
    }

    @Nullable
    Runnable evict(Runnable newcomer, Predicate<Runnable> evictable) {
        try {
            return engine.locked(() -> queue.evict(newcomer, evictable));
        } catch (Throwable fault) {
            throw refusal(fault);
        }
    }

    /** Adds accepted tasks, with or without room, and returns how many found none. Needs the pool's lock. */
    int force(List<Runnable> tasks) {
        int stored = 0;
        try {
            while (stored < tasks.size() && queue.offer(tasks.get(stored))) {
                stored++;
            }
        } catch (Throwable fault) {
            // The load below meets the same fault, and keeps the task.
        }
        List<Runnable> rest = tasks.subList(stored, tasks.size());
        if (!rest.isEmpty()) {
            frozen(() -> QueueSwap.load(rest, queue, overflow));
        }
        return rest.size();
    }

    /** Moves what was offered to a queue after the pool had left it. */
    void collectStragglers(TaskQueue offeredTo) {
        if (intake != offeredTo) {
            engine.locked(() -> {
                if (queue != offeredTo) {
                    force(QueueSwap.drain(offeredTo, engine));
                }
            });
        }
    }

    /**
     * Makes {@code replacement} the queue and runs {@code commit}, as one step to submitters. Needs the pool's lock.
     *
     * @throws IllegalArgumentException if it cannot take the backlog, which is then as it was
     */
    void swap(TaskQueue replacement, Runnable commit) {
        boolean handsOff = replacement.storesNothing();
        frozen(() -> {
            overflow = QueueSwap.move(overflow, queue, replacement, engine);
            queue = replacement;
            storesNothing = handsOff;
            prioritiesChecked = false;
            commit.run();
        });
    }

    private void degrade(@Nullable TaskQueue broken, Throwable fault) {
        engine.locked(() -> {
            if (queue != broken) {
                return;
            }
            Wiring wiring = engine.wiring;
            TaskQueue standIn = TaskQueues.fifo(capacity());
            frozen(() -> {
                QueueSwap.load(QueueSwap.drain(queue, engine), standIn, overflow);
                queue = standIn;
            });
            engine.warn(engine.hooks.partFailed(PartKind.QUEUE, wiring, fault) + "; a plain queue stands in", fault);
        });
    }

    private void frozen(Runnable move) {
        intake = null;
        outlet = null;
        engine.admission.refresh();
        try {
            // A poll that overlapped the move could take a later task while an earlier one is in transit.
            long giveUpAt = Clock.now() + POLL_PATIENCE;
            for (Worker worker : engine.workers.all()) {
                for (int waits = 0; worker.isPolling() && Clock.now() < giveUpAt; waits++) {
                    Backoff.awaitPeer(waits);
                }
            }
            move.run();
        } finally {
            publish();
            intake = queue;
            engine.admission.refresh();
        }
    }

    private void publish() {
        if (overflow.isEmpty()) {
            // A deque never shrinks by itself.
            overflow = new ArrayDeque<>(0);
            outlet = queue;
        }
    }
}
