package dev.bobbin.benchmarks.pools;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Gives a bare executor the JDK's futures, as its users would. It has no lifecycle: {@link Pool#stop} has that. */
class PlainService extends AbstractExecutorService {
    private final Executor executor;

    PlainService(Executor executor) {
        this.executor = executor;
    }

    static Pool pool(Executor executor, AutoCloseable stop) {
        return Pool.of(new PlainService(executor)).stopping(stop);
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    @Override
    public void shutdown() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Runnable> shutdownNow() {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isShutdown() {
        return false;
    }

    @Override
    public boolean isTerminated() {
        return false;
    }
}
