package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** What the conformance tests run on. The JDK's own class is among them, which shows that they ask the right things. */
enum Subject {
    JDK,
    BOBBIN,
    /** Where a test takes {@link #bounded}, on a queue that holds the tasks itself. */
    BOBBIN_ON_A_SUBCLASSED_QUEUE,
    BOBBIN_WITH_OWN_FUTURES;

    ThreadPoolExecutor make(int core, int max, BlockingQueue<Runnable> queue) {
        return make(core, max, 60, queue, Executors.defaultThreadFactory(), new ThreadPoolExecutor.AbortPolicy());
    }

    ThreadPoolExecutor make(
            int core,
            int max,
            long seconds,
            BlockingQueue<Runnable> queue,
            ThreadFactory factory,
            RejectedExecutionHandler handler) {
        return switch (this) {
            case JDK -> new ThreadPoolExecutor(core, max, seconds, SECONDS, queue, factory, handler);
            case BOBBIN, BOBBIN_ON_A_SUBCLASSED_QUEUE ->
                new BobbinThreadPoolExecutor(core, max, seconds, SECONDS, queue, factory, handler);
            case BOBBIN_WITH_OWN_FUTURES ->
                new BobbinThreadPoolExecutor(core, max, seconds, SECONDS, queue, factory, handler) {
                    @Override
                    protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
                        return new FutureTask<>(task);
                    }
                };
        };
    }

    BlockingQueue<Runnable> bounded(int capacity) {
        return this == BOBBIN_ON_A_SUBCLASSED_QUEUE
                ? new ArrayBlockingQueue<>(capacity) {}
                : new ArrayBlockingQueue<>(capacity);
    }
}
