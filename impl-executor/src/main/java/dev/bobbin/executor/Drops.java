package dev.bobbin.executor;

import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Which tasks may be dropped, and how their waiters are told. */
final class Drops {
    private Drops() {}

    /**
     * A timer was promised its run. The tasks of a {@code CompletableFuture} or a completion service wrap the future
     * that somebody waits on, and cancelling them does not reach it.
     */
    static boolean isAllowed(Runnable task) {
        Runnable own = Envelope.visible(task);
        return !(task instanceof TimerFuture)
                && !(own instanceof CompletableFuture.AsynchronousCompletionTask)
                && !(own instanceof FutureTask && own.getClass().getNestHost() == ExecutorCompletionService.class);
    }

    static boolean isCancelled(Runnable task) {
        return Envelope.visible(task) instanceof Future<?> future && future.isCancelled();
    }

    static boolean endsAtShutdown(Runnable task) {
        return TimerFuture.repeats(task) || (task instanceof TaskFuture<?> future && future.isCancelled());
    }

    /** Gives up a task that the caller holds, and tells its waiters. */
    static void cancel(Runnable task) {
        tellWaiters(task);
        Envelope.release(task);
    }

    static void tellWaiters(Runnable task) {
        try {
            if (task instanceof TaskFuture<?> own) {
                own.abandon();
            } else if (Envelope.visible(task) instanceof Future<?> future) {
                future.cancel(false);
            }
        } catch (RuntimeException fault) {
            Engine.LOG.log(Level.WARNING, "Cancelling " + Envelope.describe(task) + " threw", fault);
        }
    }
}
