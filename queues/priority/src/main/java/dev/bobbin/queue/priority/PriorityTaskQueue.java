package dev.bobbin.queue.priority;

import dev.bobbin.spi.LockedQueue;
import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.BitSet;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A bounded, stable priority queue with one lane for each level of urgency.
 *
 * <p>Strict order means that every poll must see every earlier offer, so producers and consumers that ran side by side
 * would trade a cache line for each task. Taking turns under {@link LockedQueue} is cheaper.
 *
 * <p>Aging never touches a waiting task. Raising all of them by one level is the same as lowering every later arrival
 * by one, so a task's urgency is its priority minus the number of periods that had passed when it came.
 */
final class PriorityTaskQueue extends LockedQueue {
    /** On Java 17 an {@code instanceof} that fails for an interface is a search, as dear as the rest of an offer. */
    private static final ClassValue<Boolean> SORTS_ITSELF = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            // A cancelled future answers with itself, and its order is not the user's.
            return Comparable.class.isAssignableFrom(type) && !QueuedTask.class.isAssignableFrom(type);
        }
    };

    private final Levels levels = new Levels();
    private final int capacity;
    private final long agingNanos;
    private final LongSupplier clock;
    private long backlogSince;

    /** An {@code aging} of zero turns it off, and the clock is then never read. */
    PriorityTaskQueue(int capacity, Duration aging, LongSupplier clock) {
        this.capacity = capacity;
        this.agingNanos = aging.toNanos();
        this.clock = clock;
    }

    @Override
    public int capacity() {
        return capacity;
    }

    @Override
    protected boolean store(Runnable task, int size) {
        if (size >= capacity) {
            return false;
        }
        levels.add(urgencyOf(task, size == 0), task, keyOf(task), size == 0);
        return true;
    }

    /** Returns what a task is sorted by, or null for a plain task. */
    @SuppressWarnings("unchecked") // A wrong type shows as an exception from compareTo.
    private static @Nullable Comparable<Object> keyOf(Runnable task) {
        Object user = Tasks.userObject(task);
        return SORTS_ITSELF.get(user.getClass()) ? (Comparable<Object>) user : null;
    }

    private long urgencyOf(Runnable task, boolean startsBacklog) {
        if (agingNanos == 0) {
            return Tasks.priority(task);
        }
        long now = clock.getAsLong();
        if (startsBacklog) {
            backlogSince = now;
        }
        return Tasks.priority(task) - (now - backlogSince) / agingNanos;
    }

    @Override
    protected Runnable take() {
        return levels.takeMostUrgent();
    }

    @Override
    protected Iterator<Runnable> tasks() {
        return new Iterator<>() {
            private @Nullable Level next = levels.highest();
            private Iterator<Runnable> current = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                while (!current.hasNext() && next != null) {
                    current = next.tasks();
                    next = next.lower;
                }
                return current.hasNext();
            }

            @Override
            public Runnable next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return current.next();
            }
        };
    }

    @Override
    protected void discard(BitSet positions) {
        BitSet scratch = new BitSet(positions.length());
        int start = 0;
        for (Level level = levels.highest(); level != null && start < positions.length(); level = level.lower) {
            int end = start + level.size();
            level.discard(positions, start, scratch);
            levels.dropIfSpent(level);
            start = end;
        }
    }

    @Override
    protected @Nullable Runnable takeVictim(Runnable newcomer, Predicate<Runnable> evictable) {
        long urgency = urgencyOf(newcomer, false);
        Level own = levels.find(urgency);
        Comparable<Object> key = keyOf(newcomer);
        if (own != null && key != null) {
            // Nobody is evicted for a task that would then be refused.
            own.check(key);
        }
        for (Level level = levels.lowest(); level != null && level.urgency <= urgency; level = level.higher) {
            Runnable victim = level.takeVictim(level == own ? key : null, evictable);
            if (victim != null) {
                levels.dropIfSpent(level);
                return victim;
            }
        }
        return null;
    }

    @Override
    public boolean ordersByPriority() {
        return true;
    }
}
