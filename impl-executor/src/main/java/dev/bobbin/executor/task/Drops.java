package dev.bobbin.executor.task;

import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.Tasks;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which tasks the pool may give up, and how their waiters are told. */
public final class Drops {
    /** How often a cancellation that finds the heap full is tried. */
    private static final int PATIENCE_FOR_MEMORY = 80;

    private Drops() {}

    /**
     * Whether someone waits for the task in a way that no cancellation reaches, so that only running it tells them. The
     * tasks of a {@code CompletableFuture} or a completion service wrap the future that is waited on. Reactor and RxJava
     * submit their drain loops, and keep the future only to cancel it.
     */
    public static boolean hasUnreachableWaiter(Runnable task) {
        Object user = Tasks.userObject(task);
        if (user instanceof CompletableFuture.AsynchronousCompletionTask) {
            return true;
        }
        if (user instanceof FutureTask) {
            return user.getClass().getNestHost() == ExecutorCompletionService.class;
        }
        return user instanceof Runnable
                && user instanceof Callable
                && isReactive(user.getClass().getName());
    }

    private static boolean isReactive(String type) {
        return type.startsWith("reactor.core.scheduler.") || type.startsWith("io.reactivex.");
    }

    /** Whether a policy may drop the task. A timer was promised its run. */
    public static boolean mayDiscard(Runnable task) {
        return !Envelope.isTimer(task) && !hasUnreachableWaiter(task);
    }

    /** Whether the pool may drop the task of its own accord. Any other {@code Runnable} may be a library's drain loop. */
    public static boolean mayExpire(Runnable task) {
        return Envelope.visible(task) instanceof Future && mayDiscard(task);
    }

    /** Whether the task is one of the pool's own futures and will never run. Calls none of the user's code. */
    public static boolean isOwnAndCancelled(Runnable task) {
        return task instanceof TaskFuture<?> future && future.isCancelled();
    }

    /** Whether the task is someone else's future, which cannot say when it is cancelled. */
    public static boolean isForeignFuture(Runnable task) {
        return !(task instanceof TaskFuture) && mayExpire(task);
    }

    /** Asks someone else's future, so no lock may be held. One that throws is taken not to be cancelled. */
    public static boolean isForeignAndCancelled(Runnable task) {
        try {
            return isForeignFuture(task) && ((Future<?>) Envelope.visible(task)).isCancelled();
        } catch (Throwable fault) {
            return false;
        }
    }

    /** Matches the timers whose next run is after a time. */
    public static Predicate<Runnable> dueAfter(long time) {
        return task -> task instanceof Envelope envelope && envelope.dueAt() > time;
    }

    public static boolean endsAtShutdown(Runnable task) {
        return task instanceof TaskFuture<?> future && (future.isPeriodic() || future.isCancelled());
    }

    /**
     * Cancels a task that the caller holds. That may run the user's callbacks, so no lock may be held. Returns what they
     * threw, if anything.
     */
    public static @Nullable Throwable tellWaiters(Runnable task) {
        for (int attempts = 0; ; attempts++) {
            try {
                if (task instanceof TaskFuture<?> own) {
                    own.abandon();
                }
                if (Envelope.visible(task) instanceof Future<?> future) {
                    future.cancel(false);
                }
                return null;
            } catch (Throwable fault) {
                // Cancelling can take memory, and nobody else will tell this waiter.
                if (!(fault instanceof OutOfMemoryError) || attempts == PATIENCE_FOR_MEMORY) {
                    return fault;
                }
                Backoff.awaitPeer(attempts);
            }
        }
    }
}
