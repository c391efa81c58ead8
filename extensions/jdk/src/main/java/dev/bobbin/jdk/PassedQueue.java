package dev.bobbin.jdk;

import dev.bobbin.executor.OpenPool;
import dev.bobbin.spi.ThreadFactories;
import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Looks after the queue object that the user passed in, so that a task put straight into it still runs.
 *
 * <p>No worker waits on that object, and a {@code BlockingQueue} tells only a thread that takes from it, so it is
 * polled. If a task turns up in an object that the pool was not using, the pool moves onto that object for good. The
 * polling ends once nobody holds the object: for a queue made in the constructor's call, at the next collection.
 */
final class PassedQueue implements Runnable {
    private static final long LONGEST_PAUSE_MILLIS = 256;
    private static final ScheduledThreadPoolExecutor POLLER = newPoller();

    private final WeakReference<BlockingQueue<Runnable>> queue;

    /** Weak, so that the poller does not keep alive a pool that has no thread and was never shut down. */
    private final WeakReference<OpenPool> pool;

    /** Weak, because it leads to the object. The pool holds it while it is in use. */
    private WeakReference<@Nullable SharedQueue> shared = new WeakReference<>(null);

    private volatile boolean everShared;

    // Used by the poller alone.
    private long pauseMillis = LONGEST_PAUSE_MILLIS;
    private boolean warned;

    private PassedQueue(BlockingQueue<Runnable> queue, OpenPool pool) {
        this.queue = new WeakReference<>(queue);
        this.pool = new WeakReference<>(pool);
    }

    /** Takes over a queue for which the pool has just been made by this plan. */
    static PassedQueue watch(BlockingQueue<Runnable> queue, QueuePlan plan, OpenPool pool) {
        PassedQueue passed = new PassedQueue(queue, pool);
        if (plan.shared() != null) {
            passed.open(plan.shared());
        }
        POLLER.scheduleWithFixedDelay(passed, LONGEST_PAUSE_MILLIS, LONGEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        return passed;
    }

    boolean wasEverShared() {
        return everShared;
    }

    /** Returns the user's object while it holds the pool's tasks. */
    BlockingQueue<Runnable> ifSharedElse(BlockingQueue<Runnable> view) {
        OpenPool owner = pool.get();
        BlockingQueue<Runnable> object = owner != null && isShared(owner) ? queue.get() : null;
        return object != null ? object : view;
    }

    /** Takes out what a stopped pool has left in the object. */
    void drainTo(List<Runnable> tasks) {
        BlockingQueue<Runnable> object = queue.get();
        if (object != null) {
            object.drainTo(tasks);
        }
    }

    /** Puts the pool to work on the object's tasks, and returns whether there were any. */
    boolean check() {
        BlockingQueue<Runnable> object = queue.get();
        OpenPool owner = pool.get();
        if (object == null || owner == null) {
            return false;
        }
        if (object instanceof SynchronousQueue) {
            return takeHandOff(object, owner);
        }
        if (object.isEmpty()) {
            return false;
        }
        share(object, owner);
        owner.checkQueue();
        return true;
    }

    /** The regular look. It needs no memory to come round again, so it outlives a full heap. */
    @Override
    public void run() {
        OpenPool owner = pool.get();
        if (owner == null || owner.isTerminated() || queue.refersTo(null)) {
            throw new CancellationException("ends the schedule");
        }
        if (pauseMillis == LONGEST_PAUSE_MILLIS) {
            look();
        }
    }

    /** After a find it looks again soon, and then less and less often. */
    private void look() {
        OpenPool owner = pool.get();
        long doubled = 2 * pauseMillis;
        pauseMillis = LONGEST_PAUSE_MILLIS;
        try {
            // As in the JDK, such tasks start no thread. Busy workers find them unaided if the object is in use.
            boolean due = owner != null && owner.poolSize() > (isShared(owner) ? owner.activeCount() : 0);
            long pause = due && check() ? 1 : doubled;
            if (pause < LONGEST_PAUSE_MILLIS) {
                POLLER.schedule(this::look, pause, TimeUnit.MILLISECONDS);
                pauseMillis = pause;
            }
        } catch (OutOfMemoryError tryLater) {
            // The regular look comes anyway.
        } catch (Throwable failure) {
            if (!warned) {
                warned = true;
                System.getLogger("dev.bobbin")
                        .log(Level.WARNING, "Cannot read the queue passed to an executor", failure);
            }
        }
    }

    /** A synchronous queue looks empty even while a thread waits to put a task in, so that task has to be taken. */
    private boolean takeHandOff(BlockingQueue<Runnable> object, OpenPool owner) {
        Runnable task = owner.isShutdown() || owner.activeCount() >= owner.poolSize() ? null : object.poll();
        if (task == null) {
            return false;
        }
        share(object, owner).addAhead(task);
        owner.checkQueue();
        return true;
    }

    private synchronized SharedQueue share(BlockingQueue<Runnable> object, OpenPool owner) {
        SharedQueue inUse = isShared(owner) ? shared.get() : null;
        if (inUse != null) {
            return inUse;
        }
        SharedQueue replacement = new SharedQueue(object);
        QueuePlan plan = QueuePlan.sharing(replacement);
        Settings.change(owner, plan.settings(), plan.parts());
        open(replacement);
        return replacement;
    }

    private synchronized void open(SharedQueue inUse) {
        inUse.open();
        shared = new WeakReference<>(inUse);
        everShared = true;
    }

    private boolean isShared(OpenPool owner) {
        return everShared && owner.config().queue().equals(Settings.CUSTOM);
    }

    private static ScheduledThreadPoolExecutor newPoller() {
        ScheduledThreadPoolExecutor poller =
                new ScheduledThreadPoolExecutor(1, body -> ThreadFactories.plain("bobbin-queue-poller", true, body));
        poller.setKeepAliveTime(2 * LONGEST_PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        poller.allowCoreThreadTimeOut(true);
        return poller;
    }
}
