package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.springframework.core.task.AsyncTaskExecutor;

/** The bean that {@code bobbin.pools.NAME} makes. Its tasks, and its views' tasks, pass the {@code TaskDecorator}. */
public interface BobbinPool extends ManagedPool, AsyncTaskExecutor {
    @Override
    Future<?> submit(Runnable task);

    @Override
    <T> Future<T> submit(Callable<T> task);

    @Override
    <T> CompletableFuture<T> submitCompletable(Callable<T> task);
}
