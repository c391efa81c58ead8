package dev.bobbin.executor.core;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.spi.ShortLock;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The wake-up protocol. The latest sleeper is woken first, so that unneeded workers reach {@code keepAlive}.
 *
 * <p>A task in the backlog always has someone responsible for it, and {@link #signal} wakes a sleeper only when there
 * is nobody. That someone is the <em>searcher</em>, the one worker that spins or has been woken to look, or the
 * <em>watcher</em>, a sleeper with a short alarm that covers for a worker in {@link SoloMode}.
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
public final class IdleWorkers implements Spinner.Condition {
    private static final long WATCH = 100 * Clock.MICROSECOND;

    /** The two fields that change whenever a worker runs dry are padded, as submitters read the others all the time. */
    private static final int PADDED_INDEX = 32;

    private final PoolState state;
    private final Backlog backlog;
    private final BlockedSubmitters blocked;
    private final SoloMode solo = new SoloMode();

    /** The searcher's wait for the next task. Steady traffic then needs no wake-ups. */
    private final Spinner searchSpin = new Spinner(4_000, 100_000);

    /** A submitter's wait for a worker that has just published a result. It keeps round trips from waking a second one. */
    private final Spinner graceSpin = new Spinner(0, 0);

    /** The same wait on a synchronous queue, where it makes round trips about three times as fast. */
    private final Spinner claimSpin = new Spinner(0, 0);

    /** A second idle worker's wait before it parks. It doubles the speed of a saturated synchronous queue. */
    private final Spinner lingerSpin = new Spinner(4_000, 20_000);

    private final ShortLock stackLock = new ShortLock();
    private final AtomicReferenceArray<@Nullable Parker> searcher = new AtomicReferenceArray<>(2 * PADDED_INDEX);

    /** The workers that have no task and are not claimed: searching, asleep, or on their way between the two. */
    private final AtomicIntegerArray count = new AtomicIntegerArray(2 * PADDED_INDEX);

    /** The top of the stack. Written under its lock. */
    private volatile @Nullable Parker top;

    private volatile @Nullable Parker watcher;

    public IdleWorkers(PoolState state, Backlog backlog, BlockedSubmitters blocked) {
        this.state = state;
        this.backlog = backlog;
        this.blocked = blocked;
    }

    SoloMode solo() {
        return solo;
    }

    public int count() {
        return count.get(PADDED_INDEX);
    }

    /** Returns how many more tasks could start at once, on idle workers or on those that the pool would add. */
    public int spareThreads() {
        Settings settings = state.settings();
        int limit = settings.capacity == 0 ? settings.max : settings.growBelow;
        return count() + Math.max(0, limit - state.workerCount());
    }

    void countIn(Parker worker) {
        if (!worker.countedIdle) {
            count.incrementAndGet(PADDED_INDEX);
            worker.countedIdle = true;
            blocked.workerIdle();
        }
    }

    void countOut(Parker worker) {
        if (worker.countedIdle) {
            count.decrementAndGet(PADDED_INDEX);
            worker.countedIdle = false;
        }
    }

    /** Called after a task has entered the backlog. Throws nothing. */
    void signal() {
        if (isUnattended() && !graceSpin.spinFor(this, 0)) {
            wakeSearcher();
        }
    }

    /** Whether there is no need to wake anyone. */
    @Override
    public boolean isMet() {
        return !isUnattended() || backlog.isEmpty();
    }

    private boolean isUnattended() {
        return watcher == null && top != null && searcher.get(PADDED_INDEX) == null;
    }

    private void wakeSearcher() {
        Parker chosen;
        stackLock.lock();
        try {
            chosen = top;
            if (chosen == null || !searcher.compareAndSet(PADDED_INDEX, null, chosen)) {
                return;
            }
            unstack(chosen);
        } finally {
            stackLock.unlock();
        }
        chosen.unpark();
    }

    /** Reserves an idle worker, to which the caller must deliver a task. Null if none can be had this instant. */
    @Nullable
    Parker claim() {
        if (!hasAwakeWorker() && state.settings().capacity == 0) {
            claimSpin.spinFor(this::hasAwakeWorker, 0);
        }
        Parker worker = searcher.get(PADDED_INDEX);
        if (worker == null || !worker.tryClaim()) {
            worker = top == null ? null : claimSleeper();
        }
        if (worker != null) {
            count.decrementAndGet(PADDED_INDEX);
        }
        return worker;
    }

    private boolean hasAwakeWorker() {
        Parker next = searcher.get(PADDED_INDEX);
        next = next != null ? next : top;
        return next != null && next.isOpen() && next.isAwake();
    }

    private @Nullable Parker claimSleeper() {
        stackLock.lock();
        try {
            Parker worker = top;
            if (worker == null || !worker.tryClaim()) {
                return null;
            }
            unstack(worker);
            return worker;
        } finally {
            stackLock.unlock();
        }
    }

    /**
     * Waits for a task. Returns null after {@code keepAlive} without one, or when the worker is recalled; it still counts
     * as idle then. Either way the caller must {@link #stopSearching} next, and if this throws, {@link #cancelWait}.
     *
     * @param work whether there is a reason for this worker to stop spinning
     */
    @Nullable
    Runnable await(Parker worker, Spinner.Condition work, long keepAlive) {
        countIn(worker);
        Runnable task = null;
        while (task == null && !worker.isRecalled()) {
            Parker soloist = solo.soloistOtherThan(worker);
            boolean searching = soloist == null && becomeSearcher(worker);
            if (searching) {
                task = search(worker, work);
                if (task != null || worker.isRecalled()) {
                    break;
                }
                // The backlog has run dry, so the next task must wake someone at once.
                watcher = null;
                state.setManyOwners(false);
            }
            solo.end(worker);
            long expiry = expiry(worker, keepAlive);
            task = soloist != null && watcher == null
                    ? watch(worker, soloist)
                    : sleep(worker, expiry, soloist == null && !searching);
            if (task == null
                    && expiry != Clock.NEVER
                    && searcher.get(PADDED_INDEX) != worker
                    && Clock.now() >= expiry) {
                break;
            }
        }
        return task;
    }

    private static long expiry(Parker worker, long keepAlive) {
        if (keepAlive != Clock.NEVER && worker.idleSince == 0) {
            worker.idleSince = Clock.now();
        }
        return Clock.after(worker.idleSince, keepAlive);
    }

    private boolean becomeSearcher(Parker worker) {
        Parker current = searcher.get(PADDED_INDEX);
        return current == worker || (current == null && searcher.compareAndSet(PADDED_INDEX, null, worker));
    }

    /** Gives up the searcher's role, and makes sure that what is still queued has someone else. */
    void stopSearching(Parker worker) {
        if (searcher.get(PADDED_INDEX) == worker) {
            searcher.set(PADDED_INDEX, null);
        }
        if (isUnattended() && !backlog.isEmpty()) {
            wakeSearcher();
        }
    }

    private @Nullable Runnable search(Parker worker, Spinner.Condition work) {
        Runnable task = null;
        if (worker.justWoken) {
            solo.reportWakeUp(worker);
            task = backlog.take();
        }
        boolean promising = true;
        while (task == null && promising && !worker.isRecalled()) {
            worker.open();
            promising = searchSpin.spinFor(work, Clock.NEVER);
            task = worker.close();
            if (task == null) {
                task = backlog.take();
            }
        }
        return task;
    }

    private @Nullable Runnable watch(Parker worker, Parker soloist) {
        // Two workers may both get here. Each has an alarm, and each rechecks the backlog after it.
        watcher = worker;
        while (true) {
            long start = Clock.now();
            long completedBefore = soloist.meter.completed();
            Runnable task = sleep(worker, start + WATCH, false);
            if (task == null && watcher == worker && !worker.isRecalled()) {
                long completed = soloist.meter.completed() - completedBefore;
                solo.review(soloist, Clock.now() - start, completed, backlog.size());
                if (solo.soloistOtherThan(worker) == soloist) {
                    continue;
                }
            }
            stopWatching(worker);
            return task;
        }
    }

    private void stopWatching(Parker worker) {
        if (watcher == worker) {
            watcher = null;
        }
    }

    /** {@code soonWanted} says that another is searching: work was there a moment ago, and may be again. */
    private @Nullable Runnable sleep(Parker worker, long deadline, boolean soonWanted) {
        worker.justWoken = true;
        worker.open();
        stack(worker);
        stopSearching(worker);
        if (!(soonWanted && lingerSpin.spinFor(worker, Clock.NEVER))) {
            worker.park(deadline);
        }
        return getUp(worker);
    }

    private @Nullable Runnable getUp(Parker worker) {
        if (worker.stacked) {
            stackLock.lock();
            try {
                unstack(worker);
            } finally {
                stackLock.unlock();
            }
        }
        return worker.close();
    }

    /** Undoes a wait that an error cut short, and returns the task that was handed over meanwhile, if any. */
    @Nullable
    Runnable cancelWait(Parker worker) {
        stopWatching(worker);
        return getUp(worker);
    }

    private void stack(Parker worker) {
        stackLock.lock();
        try {
            Parker previous = top;
            worker.below = previous;
            if (previous != null) {
                previous.above = worker;
            }
            worker.stacked = true;
            top = worker;
        } finally {
            stackLock.unlock();
        }
    }

    @GuardedBy("stackLock")
    private void unstack(Parker worker) {
        if (!worker.stacked) {
            return;
        }
        if (worker.below != null) {
            worker.below.above = worker.above;
        }
        if (worker.above != null) {
            worker.above.below = worker.below;
        } else {
            top = worker.below;
        }
        worker.above = null;
        worker.below = null;
        worker.stacked = false;
    }
}
