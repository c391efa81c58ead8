package dev.bobbin.executor;

import dev.bobbin.spi.TaskQueue;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Moves a backlog from one queue to another, in order and without loss, even if either queue throws. */
final class QueueSwap {
    private static final int FAULTS_BEFORE_GIVING_UP = 16;

    private QueueSwap() {}

    /**
     * Moves the overflow lane and the old queue into {@code to}, and returns the new overflow lane.
     *
     * @throws IllegalArgumentException if {@code to} throws; nothing has been taken from the others then
     */
    static ArrayDeque<Runnable> move(ArrayDeque<Runnable> overflow, TaskQueue from, TaskQueue to, Engine engine) {
        // A copy goes first, so that a refusal needs no way back.
        List<Runnable> copied = new ArrayList<>(overflow);
        copied.addAll(snapshotOrNothing(from));
        ArrayDeque<Runnable> excess = new ArrayDeque<>(0);
        try {
            copied.forEach(task -> push(task, to, excess));
        } catch (Throwable fault) {
            drain(to, engine);
            throw new IllegalArgumentException("cannot take the " + copied.size() + " waiting tasks: " + fault, fault);
        }
        List<Runnable> taken = new ArrayList<>(copied.size());
        taken.addAll(overflow);
        drainInto(taken, from, engine);
        if (!isSame(copied, taken)) {
            // A late offer got in, or the old queue polls in another order than it lists.
            drain(to, engine);
            excess.clear();
            load(taken, to, excess);
        }
        return excess;
    }

    private static List<Runnable> snapshotOrNothing(TaskQueue queue) {
        try {
            return queue.snapshot();
        } catch (Throwable fault) {
            // A broken queue must not prevent its own replacement.
            return List.of();
        }
    }

    private static boolean isSame(List<Runnable> some, List<Runnable> others) {
        boolean same = some.size() == others.size();
        for (int i = 0; same && i < some.size(); i++) {
            same = some.get(i) == others.get(i);
        }
        return same;
    }

    /** Stores every task. One that the queue throws at goes to the overflow lane. */
    static void load(List<Runnable> tasks, TaskQueue queue, ArrayDeque<Runnable> overflow) {
        for (Runnable task : tasks) {
            try {
                push(task, queue, overflow);
            } catch (Throwable fault) {
                overflow.add(task);
            }
        }
    }

    private static void push(Runnable task, TaskQueue queue, ArrayDeque<Runnable> overflow) {
        while (!queue.offer(task)) {
            // Urgent work could keep a timer in a priority queue for ever.
            Runnable head = task instanceof TimerFuture && queue.ordersByPriority() ? null : queue.poll();
            overflow.add(head == null ? task : head);
            if (head == null) {
                return;
            }
        }
    }

    static List<Runnable> drain(TaskQueue queue, Engine engine) {
        List<Runnable> tasks = new ArrayList<>();
        drainInto(tasks, queue, engine);
        return tasks;
    }

    /** Tries both ways out of a queue, since a broken one may still have one that works. */
    private static void drainInto(List<Runnable> tasks, TaskQueue queue, Engine engine) {
        for (int faults = 1; ; faults++) {
            try {
                if (faults % 2 == 0) {
                    tasks.addAll(queue.remove(task -> true, Integer.MAX_VALUE));
                    return;
                }
                for (Runnable task = queue.poll(); task != null; task = queue.poll()) {
                    tasks.add(task);
                    faults = 1;
                }
                return;
            } catch (Throwable fault) {
                if (faults == FAULTS_BEFORE_GIVING_UP) {
                    engine.warn(queue.getClass().getName() + " will not give its tasks back; they cannot run", fault);
                    return;
                }
            }
        }
    }
}
