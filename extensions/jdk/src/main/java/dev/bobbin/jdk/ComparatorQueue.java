package dev.bobbin.jdk;

import dev.bobbin.spi.LockedQueue;
import dev.bobbin.spi.Tasks;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An unbounded binary heap in a comparator's order. A comparator that throws can spoil the order, but loses no task. */
final class ComparatorQueue extends LockedQueue {
    private static final int LEAST_LENGTH = 16;

    private final Comparator<? super Runnable> order;
    private Runnable[] tasks = new Runnable[LEAST_LENGTH];

    /** What the comparator sees of each task. It is read once, since a cancelled future lets go of it. */
    private Runnable[] shown = new Runnable[LEAST_LENGTH];

    private int count;

    ComparatorQueue(Comparator<? super Runnable> order) {
        this.order = order;
    }

    @Override
    public int capacity() {
        return Integer.MAX_VALUE;
    }

    @Override
    protected boolean store(Runnable task, int size) {
        Runnable own = shownOf(task);
        if (count == 0) {
            // A task that cannot be compared is refused now, and does not get the later ones refused.
            int unused = order.compare(own, own);
        } else if (count == tasks.length) {
            resize(2 * count);
        }
        // Every comparison comes before the first move, so one that throws leaves the heap as it was.
        int place = count;
        while (place > 0 && order.compare(own, shown[parent(place)]) < 0) {
            place = parent(place);
        }
        for (int hole = count++; hole > place; hole = parent(hole)) {
            move(parent(hole), hole);
        }
        tasks[place] = task;
        shown[place] = own;
        return true;
    }

    @Override
    protected Runnable take() {
        Runnable first = tasks[0];
        move(count - 1, 0);
        truncate(count - 1);
        sink(0);
        return first;
    }

    @Override
    protected Iterator<Runnable> tasks() {
        return Arrays.asList(tasks).subList(0, count).iterator();
    }

    @Override
    protected void discard(BitSet positions) {
        int kept = 0;
        for (int at = positions.nextClearBit(0); at < count; at = positions.nextClearBit(at + 1)) {
            move(at, kept++);
        }
        truncate(kept);
        for (int at = count / 2 - 1; at >= 0; at--) {
            sink(at);
        }
    }

    /** The first task is the most urgent, so the victim is the last in the order. */
    @Override
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        int victim = -1;
        Runnable last = shownOf(newcomer);
        for (int at = 0; at < count; at++) {
            if (order.compare(shown[at], last) >= 0 && evictable.test(tasks[at])) {
                victim = at;
                last = shown[at];
            }
        }
        if (victim < 0) {
            return null;
        }
        Runnable task = tasks[victim];
        BitSet position = new BitSet();
        position.set(victim);
        discard(position);
        return task;
    }

    private void sink(int from) {
        Runnable task = tasks[from];
        Runnable own = shown[from];
        int hole = from;
        try {
            while (hole < count / 2) {
                int child = 2 * hole + 1;
                if (child + 1 < count && order.compare(shown[child + 1], shown[child]) < 0) {
                    child++;
                }
                if (order.compare(own, shown[child]) <= 0) {
                    break;
                }
                move(child, hole);
                hole = child;
            }
        } catch (RuntimeException | Error cannotCompare) {
            // The task was accepted, so it runs out of turn rather than not at all.
        }
        tasks[hole] = task;
        shown[hole] = own;
    }

    private void truncate(int size) {
        Arrays.fill(tasks, size, count, null);
        Arrays.fill(shown, size, count, null);
        count = size;
        try {
            if (tasks.length > LEAST_LENGTH && count < tasks.length / 8) {
                resize(Math.max(LEAST_LENGTH, 2 * count));
            }
        } catch (OutOfMemoryError full) {
            // The larger arrays still serve.
        }
    }

    private void resize(int length) {
        Runnable[] newTasks = Arrays.copyOf(tasks, length);
        shown = Arrays.copyOf(shown, length);
        tasks = newTasks;
    }

    private void move(int from, int to) {
        tasks[to] = tasks[from];
        shown[to] = shown[from];
    }

    private static int parent(int child) {
        return (child - 1) / 2;
    }

    private static Runnable shownOf(Runnable task) {
        return Tasks.userObject(task) instanceof Runnable own ? own : task;
    }
}
