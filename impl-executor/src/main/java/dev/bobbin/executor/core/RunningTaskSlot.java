package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.stats.Meter;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Awaited;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Ticket;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The task that one worker is running, as other threads see it and act on it.
 *
 * <p>Whoever acts on it sets {@link #inspected} and then reads the task. The worker takes its next task with an atomic
 * operation and then reads that flag. So an interrupt that is meant for one task lands before the next one clears it.
 */
public final class RunningTaskSlot {
    /** The task is written for every run, so it sits in the middle of an array, on a cache line of its own. */
    private static final int PADDED_INDEX = 16;

    final Parker parker;
    private final int number;

    /**
     * Replaced now and then to keep it young. Storing a reference in an old object costs the default collector a fence,
     * which is about 8% of a tiny task.
     */
    private volatile @Nullable Object[] shown = new Object[2 * PADDED_INDEX];

    private volatile boolean inspected;

    /** The tasks that run inside the shown one, innermost first, linked through {@link Envelope#next}. */
    @GuardedBy("this")
    private @Nullable Envelope nested;

    @GuardedBy("this")
    private boolean interruptedWhileNested;

    /** Counts the task against a limit that was set after it had started. */
    @GuardedBy("this")
    private @Nullable Ticket adopted;

    @GuardedBy("this")
    private long overrunNumber = -1;

    @GuardedBy("this")
    private long observedNumber = -1;

    @GuardedBy("this")
    private long firstObservedAt;

    /** What the task waits for without a time-out, if that is one of this pool's futures. Written under the pool's lock. */
    volatile @Nullable Awaited awaited;

    /** A task that this worker is to run for the sake of {@link #awaited}. Written under the pool's lock. */
    volatile @Nullable Envelope handed;

    /** Asks a waiting worker to look again for a task that it could run itself. */
    volatile boolean mustLookAgain;

    /** The links of the {@link Roster}. */
    volatile @Nullable RunningTaskSlot next;

    @Nullable
    RunningTaskSlot previous;

    volatile boolean listed;

    /**
     * One run of a task, and the span in which it started: a single instant if it is timed alone.
     *
     * @param id stands for this run alone, among the pool's last 16 million workers
     */
    public record Run(Runnable task, long id, long earliestStart, long latestStart) {}

    RunningTaskSlot(Parker parker, int number, @Nullable Runnable firstTask) {
        this.parker = parker;
        this.number = number;
        shown[PADDED_INDEX] = firstTask;
    }

    public Thread thread() {
        return Objects.requireNonNull(parker.thread);
    }

    /** Returns the next worker's slot on the roster. */
    public @Nullable RunningTaskSlot next() {
        return next;
    }

    public @Nullable Runnable task() {
        Object task = shown[PADDED_INDEX];
        VarHandle.acquireFence();
        return (Runnable) task;
    }

    /** Whether the worker waits for a task that has not started, and could have. */
    public boolean awaitsQueuedTask() {
        Object blocker = awaited != null ? awaited : LockSupport.getBlocker(thread());
        long now = Clock.now();
        return blocker instanceof Awaited future
                && task() != null
                && future.unstartedTasks().stream().anyMatch(task -> task.dueAt() <= now);
    }

    void setTask(@Nullable Runnable task) {
        VarHandle.releaseFence();
        shown[PADDED_INDEX] = task;
    }

    void reallocate() {
        shown = new Object[2 * PADDED_INDEX];
    }

    /** Called by the worker between tasks. Waits for whoever is acting on the last one, and lets that one go. */
    void awaitInspection() {
        if (inspected) {
            Ticket ticket = takeAdopted();
            if (ticket != null) {
                ticket.giveUp();
            }
        }
    }

    private synchronized @Nullable Ticket takeAdopted() {
        Ticket ticket = adopted;
        adopted = null;
        inspected = false;
        return ticket;
    }

    /**
     * Interrupts the current task if it matches. The interrupt cannot reach the next one. If a task that does not match
     * runs inside it, the interrupt comes when that has ended.
     */
    synchronized void interruptIf(Predicate<Runnable> matches) {
        boolean hit = markInterrupted(matches);
        if (nested == null ? hit : matches.test(nested)) {
            thread().interrupt();
        }
    }

    /** Interrupts whatever the worker does for the shown task, if that matches. */
    private synchronized boolean interruptShown(Predicate<Runnable> matches) {
        boolean hit = markInterrupted(matches);
        if (hit) {
            thread().interrupt();
        }
        return hit;
    }

    @GuardedBy("this")
    private boolean markInterrupted(Predicate<Runnable> toInterrupt) {
        inspected = true;
        Runnable task = task();
        boolean hit = task != null && toInterrupt.test(task);
        interruptedWhileNested |= hit && nested != null;
        return hit;
    }

    /** Interrupts one run, if it is still going on. */
    public boolean interrupt(Run run) {
        return interruptShown(task -> task == run.task && idOfCurrentRun() == run.id);
    }

    /** Interrupts one run and counts that, unless this was called for it before. */
    public synchronized void interruptOnce(Run run, AtomicLong counter) {
        if (overrunNumber != run.id) {
            // Counted first, since the task may tell others of its interrupt at once.
            interruptShown(task -> task == run.task && idOfCurrentRun() == run.id && counter.incrementAndGet() > 0);
            overrunNumber = run.id;
        }
    }

    /** Gives the current task a ticket, if {@code issuer} has one for it. The worker gives it back when the task ends. */
    public synchronized void adopt(Function<Runnable, @Nullable Ticket> issuer) {
        inspected = true;
        Runnable task = task();
        if (task != null && adopted == null) {
            adopted = issuer.apply(task);
            // It may be on its way to sleep.
            parker.recall();
        }
    }

    /** Returns the task that the worker is in the middle of. */
    synchronized @Nullable Runnable innermost() {
        return nested != null ? nested : task();
    }

    /** Returns whether any of the tasks that the worker is in the middle of matches. */
    synchronized boolean isInside(Predicate<Runnable> matches) {
        for (Envelope task = nested; task != null; task = task.next) {
            if (matches.test(task)) {
                return true;
            }
        }
        Runnable outermost = task();
        return outermost != null && matches.test(outermost);
    }

    synchronized void push(Envelope task) {
        task.next = nested;
        nested = task;
    }

    synchronized void pop(Envelope task) {
        nested = task.next;
        task.next = null;
    }

    /** Returns whether the outermost task was interrupted while another ran inside it. */
    synchronized boolean owesInterrupt() {
        boolean owed = interruptedWhileNested;
        interruptedWhileNested &= nested != null;
        return owed;
    }

    private long idOfCurrentRun() {
        // Small enough for JavaScript's numbers, in which the console passes it around.
        return (long) (number & 0xFFFFFF) << 29 | (parker.meter.runNumber() & 0x1FFFFFFF);
    }

    /** Returns what is running now. */
    public synchronized @Nullable Run observe() {
        Meter meter = parker.meter;
        long id = idOfCurrentRun();
        Runnable task = task();
        long start = meter.earliestStart();
        boolean exact = meter.isStartExact();
        long now = Clock.now();
        if (task == null || id != idOfCurrentRun()) {
            return null;
        }
        if (id != observedNumber || start == 0) {
            observedNumber = id;
            firstObservedAt = now;
        }
        // A worker that is only starting up shows its first task before it times it.
        return start == 0 ? new Run(task, id, now, now) : new Run(task, id, start, exact ? start : firstObservedAt);
    }
}
