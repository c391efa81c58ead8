package dev.bobbin.executor;

import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The wake-up protocol. Sleeping workers form a stack, so the warmest is woken first and the surplus ages out.
 *
 * <p>A task in the backlog always has someone responsible for it, and {@link #signal} wakes a sleeper only when there
 * is nobody. That someone is the <em>searcher</em>, the one worker that spins or has been woken to look, or the
 * <em>watcher</em>, a sleeper with a short alarm that covers for a worker who drains the queue at full speed.
 *
 * <p>Three races could strand a task. Each is closed by a volatile write followed by a read of what the other side
 * writes:
 *
 * <ol>
 *   <li>A worker goes to sleep as a task arrives. The submitter offers and then reads the stack and the roles; the worker
 *       joins the stack, gives up its role and then rechecks the backlog.
 *   <li>The searcher takes one task while more are queued, whose submitters relied on it. It gives up the role and
 *       wakes a successor before it runs anything.
 *   <li>The worker that the watcher covers for gets stuck. The alarm rings regardless, and the watcher joins in.
 * </ol>
 */
final class IdleWorkers implements SpinBudget.Awaited {
    private static final long FIRST_WATCH = 100 * Clock.MICROSECOND;
    private static final long LONGEST_WATCH = Clock.MILLISECOND;

    /** The two fields that change whenever a worker runs dry are padded, as submitters read the others all the time. */
    private static final int MIDDLE = 32;

    private final Engine engine;
    private final SpinBudget spin;
    private final SpinBudget lingering;
    private final SpinBudget grace;
    private final ShortLock stackLock = new ShortLock();
    private final AtomicReferenceArray<@Nullable Seat> searcher = new AtomicReferenceArray<>(2 * MIDDLE);

    /** The workers that have no task and are not claimed: searching, asleep, or on their way between the two. */
    private final AtomicLongArray count = new AtomicLongArray(MIDDLE);

    private volatile @Nullable Seat top;
    private volatile @Nullable Seat watcher;

    IdleWorkers(Engine engine) {
        this.engine = engine;
        spin = new SpinBudget(engine.yields);
        lingering = new SpinBudget(engine.yields);
        grace = new SpinBudget(engine.yields);
    }

    int count() {
        return (int) count.get(MIDDLE / 2);
    }

    void enter(Seat seat) {
        if (!seat.counted) {
            seat.counted = true;
            count.incrementAndGet(MIDDLE / 2);
            // On a queue that stores nothing, an idle worker is the room that blocked submitters wait for.
            engine.blocked.signal();
        }
    }

    void leave(Seat seat) {
        if (seat.counted) {
            seat.counted = false;
            count.decrementAndGet(MIDDLE / 2);
        }
    }

    /** Called after a task has entered the backlog. */
    void signal() {
        // A worker that has just published a result is often a moment from searching, and waking another costs more.
        if (isUnattended() && !grace.spinFor(this, 0)) {
            wakeSearcher();
        }
    }

    @Override
    public boolean hasArrived() {
        return !isUnattended() || engine.backlog.isEmpty();
    }

    private boolean isUnattended() {
        return watcher == null && top != null && searcher.get(MIDDLE) == null;
    }

    private void wakeSearcher() {
        Seat chosen;
        stackLock.lock();
        try {
            chosen = top;
            if (chosen == null || !searcher.compareAndSet(MIDDLE, null, chosen)) {
                return;
            }
            unstack(chosen);
        } finally {
            stackLock.unlock();
        }
        chosen.wake();
    }

    /** Whether {@link #claim} would probably find a worker that needs no waking. */
    boolean hasWakefulSeat() {
        Seat next = searcher.get(MIDDLE);
        next = next != null ? next : top;
        return next != null && next.isOpen() && !next.mayBeParked;
    }

    /** Reserves an idle worker, to which the caller must deliver a task. Null if none can be had this instant. */
    @Nullable
    Seat claim() {
        Seat seat = searcher.get(MIDDLE);
        if (seat == null || !seat.tryClaim()) {
            seat = top == null ? null : claimSleeper();
        }
        if (seat != null) {
            count.decrementAndGet(MIDDLE / 2);
        }
        return seat;
    }

    private @Nullable Seat claimSleeper() {
        stackLock.lock();
        try {
            Seat seat = top;
            if (seat == null || !seat.tryClaim()) {
                return null;
            }
            unstack(seat);
            return seat;
        } finally {
            stackLock.unlock();
        }
    }

    /** Waits for a task. Returns null at {@code expiry}, or when the worker is recalled; it still counts as idle then. */
    @Nullable
    Runnable await(Worker worker) {
        Seat seat = worker.seat;
        enter(seat);
        Runnable task = null;
        long watch = FIRST_WATCH;
        while (task == null && !worker.isRecalled()) {
            boolean carried = engine.pace.isCarriedByAnother(worker);
            boolean searching = !carried && becomeSearcher(seat);
            if (searching) {
                task = search(worker);
                if (task != null || worker.isRecalled()) {
                    break;
                }
                // The backlog has run dry, so the next task must wake someone at once.
                engine.pace.rest(worker);
                watcher = null;
            }
            long expiry = worker.expiry();
            if (carried && watcher == null) {
                task = watch(seat, watch);
                watch = Math.min(2 * watch, LONGEST_WATCH);
            } else {
                // While another searches, work was there a moment ago and may be again.
                task = sleep(seat, expiry, !carried && !searching);
            }
            if (expiry != Clock.NEVER && searcher.get(MIDDLE) != seat && Clock.now() >= expiry) {
                break;
            }
        }
        if (task != null) {
            leave(seat);
        }
        handOver(seat);
        return task;
    }

    private boolean becomeSearcher(Seat seat) {
        Seat current = searcher.get(MIDDLE);
        return current == seat || (current == null && searcher.compareAndSet(MIDDLE, null, seat));
    }

    /** Gives up the search, and makes sure that what is still queued has someone else. */
    private void handOver(Seat seat) {
        if (searcher.get(MIDDLE) == seat) {
            searcher.set(MIDDLE, null);
        }
        if (isUnattended() && !engine.backlog.isEmpty()) {
            wakeSearcher();
        }
    }

    private @Nullable Runnable search(Worker worker) {
        Runnable task = worker.isFreshlyAwake() ? engine.backlog.take(worker) : null;
        boolean promising = true;
        while (task == null && promising && !worker.isRecalled()) {
            worker.seat.open();
            worker.letTasksAccumulate();
            promising = spin.spinFor(worker, Clock.NEVER);
            task = worker.seat.close();
            if (task == null) {
                task = engine.backlog.take(worker);
            }
        }
        return task;
    }

    private @Nullable Runnable watch(Seat seat, long nanos) {
        // Two workers may both get here. Each has an alarm, and each rechecks the backlog after it.
        watcher = seat;
        Runnable task = sleep(seat, Clock.now() + nanos, false);
        if (watcher == seat) {
            watcher = null;
            engine.pace.watchEnded(seat.worker, engine.backlog);
        }
        return task;
    }

    private @Nullable Runnable sleep(Seat seat, long until, boolean soonWanted) {
        seat.worker.beforeSleep();
        seat.open();
        stack(seat);
        handOver(seat);
        if (!(soonWanted && lingering.spinFor(seat, Clock.NEVER))) {
            park(seat, until);
        }
        if (seat.stacked) {
            stackLock.lock();
            unstack(seat);
            stackLock.unlock();
        }
        return seat.close();
    }

    private void park(Seat seat, long until) {
        seat.wokenAt = 0;
        seat.mayBeParked = true;
        while (!seat.hasArrived()) {
            // An interrupt left by a task would make every park return at once.
            Thread.interrupted();
            if (until == Clock.NEVER) {
                LockSupport.park(this);
            } else if (until > Clock.now()) {
                LockSupport.parkNanos(this, until - Clock.now());
            } else {
                break;
            }
        }
        seat.mayBeParked = false;
        SpinBudget.noteWakeUp(seat.wokenAt);
    }

    private void stack(Seat seat) {
        stackLock.lock();
        Seat previous = top;
        seat.below = previous;
        if (previous != null) {
            previous.above = seat;
        }
        seat.stacked = true;
        top = seat;
        stackLock.unlock();
    }

    private void unstack(Seat seat) {
        if (!seat.stacked) {
            return;
        }
        if (seat.below != null) {
            seat.below.above = seat.above;
        }
        if (seat.above != null) {
            seat.above.below = seat.below;
        } else {
            top = seat.below;
        }
        seat.above = null;
        seat.below = null;
        seat.stacked = false;
    }
}
