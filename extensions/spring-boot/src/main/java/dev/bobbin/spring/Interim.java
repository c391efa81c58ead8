package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

final class Interim {
    static <T> CompletableFuture<T> submitCompletable(ExecutorService pool, Callable<T> task) {
        CompletableFuture<T> result = new CompletableFuture<>();
        pool.execute(new FutureTask<T>(task) {
            @Override
            protected void done() {
                try {
                    result.complete(get());
                } catch (ExecutionException e) {
                    result.completeExceptionally(e.getCause());
                } catch (CancellationException | InterruptedException e) {
                    result.cancel(false);
                }
            }
        });
        return result;
    }

    static void cancelTimers(ManagedPool pool) {
        for (Runnable task : pool.waitingTasks()) {
            if (task instanceof ScheduledFuture<?> timer && timer.getDelay(TimeUnit.NANOSECONDS) > 0) {
                timer.cancel(false);
            }
        }
    }

    static void abort(ManagedPool pool) {
        for (Runnable task : pool.shutdownNow()) {
            if (task instanceof CompletableFuture.AsynchronousCompletionTask) {
                task.run();
            } else if (task instanceof Future<?> future) {
                future.cancel(false);
            }
        }
    }
}
