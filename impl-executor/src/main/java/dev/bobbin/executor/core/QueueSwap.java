package dev.bobbin.executor.core;

import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.TaskQueue;
import java.util.List;

/** Moves tasks between a queue and the {@link Overflow}, in order and without loss, even if the queue throws. */
final class QueueSwap {
    private static final int FAULTS_BEFORE_GIVING_UP = 16;

    private QueueSwap() {}

    /**
     * Empties a queue into the overflow. Tries both ways out of it, since a broken one may still have one that works.
     *
     * @throws OutOfMemoryError with each task in one of the two
     */
    static void drain(TaskQueue queue, Overflow overflow, PoolState state) {
        for (int faults = 1; ; faults++) {
            try {
                if (faults % 2 == 0) {
                    removeAll(queue, overflow);
                    return;
                }
                overflow.reserve(faults == 1 ? queue.size() + 1 : 1);
                for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
                    overflow.add(task);
                    overflow.reserve(1);
                    faults = 1;
                }
                return;
            } catch (OutOfMemoryError full) {
                throw full;
            } catch (Throwable fault) {
                if (faults == FAULTS_BEFORE_GIVING_UP) {
                    if (fault instanceof StackOverflowError callersStack) {
                        throw callersStack;
                    }
                    String message = queue.getClass().getName() + " will not give its tasks back; they cannot run";
                    state.lock.afterUnlock(() -> state.warn(message, fault));
                    return;
                }
            }
        }
    }

    private static void removeAll(TaskQueue queue, Overflow overflow) {
        int[] found = {0};
        List<Runnable> tasks = queue.remove(
                task -> {
                    overflow.reserve(++found[0]);
                    return true;
                },
                Integer.MAX_VALUE);
        for (int i = 0; i < tasks.size(); i++) {
            overflow.add(tasks.get(i));
        }
    }

    /**
     * Offers the overflow's tasks to a queue that nobody else can reach yet, and returns the overflow that goes with that
     * queue. If it throws, all the tasks are still in {@code source}.
     */
    static Overflow copy(Overflow source, TaskQueue queue) {
        Overflow excess = new Overflow();
        source.reserve(0);
        for (int i = 0; i < source.size(); i++) {
            push(source.get(i), queue, excess);
        }
        return excess;
    }

    /**
     * Moves the few tasks of a queue that the pool has left to the end of the one in use.
     *
     * @throws OutOfMemoryError with each task in one of the three places
     */
    static void append(TaskQueue former, TaskQueue queue, Overflow overflow, PoolState state) {
        Runnable task = null;
        try {
            do {
                overflow.reserve(1);
                task = former.poll();
                if (task != null) {
                    push(task, queue, overflow);
                    task = null;
                }
            } while (!former.isEmpty());
        } catch (Throwable fault) {
            if (task != null) {
                overflow.add(task);
            }
            drain(former, overflow, state);
        }
    }

    /** Gives the overflow's tasks back to the queue that they came from. If that fails, the rest stay where they are. */
    static void restore(Overflow overflow, TaskQueue queue) {
        try {
            for (Runnable task = overflow.peek(); task != null && queue.offer(task); task = overflow.peek()) {
                overflow.poll();
            }
        } catch (Throwable fault) {
            // They run from the overflow.
        }
    }

    /** Stores a task, with or without room: a full queue gives up its head, so order is kept and nothing starves. */
    static void push(Runnable task, TaskQueue queue, Overflow overflow) {
        while (!queue.offer(task)) {
            // One place is left for the task itself, in case the next offer throws.
            overflow.reserve(2);
            // Urgent work could keep a timer in a priority queue for ever.
            Runnable head = Envelope.isTimer(task) && queue.ordersByPriority() ? null : queue.poll();
            overflow.add(head == null ? task : head);
            if (head == null) {
                return;
            }
        }
    }

    /** Empties a queue that was refused, so that its owner gets it back as it was. */
    static void discardContents(TaskQueue queue) {
        try {
            while (queue.poll() != null) {
                // The tasks were copies.
            }
        } catch (Throwable fault) {
            // The pool will never use it.
        }
    }
}
