package dev.bobbin.jdk;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.OpenPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ThreadPoolExecutor} that runs on a Bobbin pool. It departs from that class's contract in these ways:
 *
 * <ul>
 *   <li>A queue of the JDK's gives its order and its bound, and stays empty; {@link #getQueue} is a live view of the
 *       waiting tasks. A queue of any other class, a subclass included, holds the tasks itself.
 *   <li>The four stock handlers leave no waiter hanging: they cancel a future that they drop, or else throw.
 *   <li>A hook that throws is logged, and the task runs. A new thread factory replaces the running threads.
 * </ul>
 */
public class BobbinThreadPoolExecutor extends ThreadPoolExecutor implements AutoCloseable {
    private final OpenPool pool;
    private final Settings settings;
    private final Handlers handlers;
    private final QueueView view;
    private final @Nullable PassedQueue passed;
    private final boolean subclassSeesTasks;

    /** As the JDK's constructor. */
    public BobbinThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, Executors.defaultThreadFactory());
    }

    /** As the JDK's constructor. */
    public BobbinThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, threadFactory, new AbortPolicy());
    }

    /** As the JDK's constructor. */
    public BobbinThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            RejectedExecutionHandler handler) {
        this(corePoolSize, maximumPoolSize, keepAliveTime, unit, workQueue, Executors.defaultThreadFactory(), handler);
    }

    /**
     * As the JDK's constructor.
     *
     * @throws IllegalArgumentException also for a {@link java.util.concurrent.DelayQueue}
     */
    public BobbinThreadPoolExecutor(
            int corePoolSize,
            int maximumPoolSize,
            long keepAliveTime,
            TimeUnit unit,
            BlockingQueue<Runnable> workQueue,
            ThreadFactory threadFactory,
            RejectedExecutionHandler handler) {
        // The superclass only checks the arguments. It never gets a task, and must not keep the queue reachable.
        super(corePoolSize, maximumPoolSize, keepAliveTime, unit, new SynchronousQueue<>(), threadFactory, handler);
        QueuePlan plan = QueuePlan.of(Objects.requireNonNull(workQueue, "workQueue"));
        handlers = new Handlers(this, handler);
        Map<String, Object> partKeys = new HashMap<>(plan.settings());
        partKeys.put("policy", Handlers.policyFor(handler));
        partKeys.put("factory", Settings.CUSTOM);
        Parts parts = handlers.addedTo(plan.parts(), handler).withThreadFactory(threadFactory);
        settings = Settings.open(corePoolSize, maximumPoolSize, unit.toNanos(keepAliveTime), partKeys, parts);
        pool = settings.pool();
        passed = PassedQueue.watch(workQueue, plan, pool);
        view = new QueueView(pool);
        subclassSeesTasks = SubclassHooks.attach(this, pool);
    }

    /** Makes an executor from Bobbin's own settings, as {@link Pools#create(PoolConfig)} makes a pool. */
    public BobbinThreadPoolExecutor(PoolConfig config) {
        super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
        pool = (OpenPool) Pools.create(config);
        settings = new Settings(pool);
        passed = null;
        view = new QueueView(pool);
        handlers = new Handlers(this, new AbortPolicy());
        subclassSeesTasks = SubclassHooks.attach(this, pool);
    }

    /** Returns the pool behind this executor. A change through either shows in both. */
    public final ManagedPool pool() {
        return pool;
    }

    final OpenPool openPool() {
        return pool;
    }

    @Override
    public void execute(Runnable command) {
        try {
            pool.execute(Objects.requireNonNull(command, "command"));
        } catch (RejectedExecutionException refusal) {
            handlers.refused(command, refusal);
        }
    }

    @Override
    public Future<?> submit(Runnable task) {
        return showsFutures() ? super.submit(task) : pool.submit(task);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Runnable task, T result) {
        return showsFutures() ? super.submit(task, result) : pool.submit(task, result);
    }

    @Override
    public <T extends @Nullable Object> Future<T> submit(Callable<T> task) {
        return showsFutures() ? super.submit(task) : pool.submit(task);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
            throws InterruptedException {
        return showsFutures() ? super.invokeAll(tasks) : pool.invokeAll(tasks);
    }

    @Override
    public <T extends @Nullable Object> List<Future<T>> invokeAll(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit) throws InterruptedException {
        return showsFutures() ? super.invokeAll(tasks, timeout, unit) : pool.invokeAll(tasks, timeout, unit);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(Collection<? extends Callable<T>> tasks)
            throws InterruptedException, ExecutionException {
        return showsFutures() ? super.invokeAny(tasks) : pool.invokeAny(tasks);
    }

    @Override
    public <T extends @Nullable Object> T invokeAny(
            Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
            throws InterruptedException, ExecutionException, TimeoutException {
        return showsFutures() ? super.invokeAny(tasks, timeout, unit) : pool.invokeAny(tasks, timeout, unit);
    }

    /** The user's hooks, handler and queue expect the futures of {@link #newTaskFor}, through {@link #execute}. */
    private boolean showsFutures() {
        return subclassSeesTasks || handlers.mayBeCustom() || (passed != null && passed.wasEverShared());
    }

    @Override
    public BlockingQueue<Runnable> getQueue() {
        return passed == null ? view : passed.ifSharedElse(view);
    }

    /** Puts to work the tasks that the user may just have put into the queue object. */
    final void checkPassedQueue() {
        if (passed != null) {
            passed.check();
        }
    }

    @Override
    public boolean remove(Runnable task) {
        return view.remove(task);
    }

    @Override
    public void purge() {
        pool.purge();
    }

    @Override
    public boolean prestartCoreThread() {
        boolean started = pool.prestartCoreThread();
        checkPassedQueue();
        return started;
    }

    @Override
    public int prestartAllCoreThreads() {
        int started = pool.prestartAllCoreThreads();
        checkPassedQueue();
        return started;
    }

    @Override
    public void shutdown() {
        checkPassedQueue();
        pool.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        List<Runnable> waiting = new ArrayList<>(pool.shutdownNow());
        if (passed != null) {
            passed.drainTo(waiting);
        }
        return waiting;
    }

    /** Shuts down and waits, as {@link ManagedPool#close} does. From Java 19 on this overrides a method. */
    @Override
    public void close() {
        shutdown();
        pool.close();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return pool.awaitTermination(timeout, unit);
    }

    @Override
    public boolean isShutdown() {
        return pool.isShutdown();
    }

    @Override
    public boolean isTerminating() {
        return pool.isShutdown() && !pool.isTerminated();
    }

    @Override
    public boolean isTerminated() {
        return pool.isTerminated();
    }

    @Override
    public void setCorePoolSize(int corePoolSize) {
        settings.setCore(corePoolSize);
    }

    @Override
    public int getCorePoolSize() {
        return settings.core();
    }

    @Override
    public void setMaximumPoolSize(int maximumPoolSize) {
        settings.setMax(maximumPoolSize);
    }

    @Override
    public int getMaximumPoolSize() {
        return settings.max();
    }

    @Override
    public void setKeepAliveTime(long time, TimeUnit unit) {
        settings.setKeepAlive(time, Objects.requireNonNull(unit, "unit"));
    }

    @Override
    public long getKeepAliveTime(TimeUnit unit) {
        return unit.convert(pool.config().keepAlive());
    }

    @Override
    public void allowCoreThreadTimeOut(boolean value) {
        settings.setCoreTimeout(value);
    }

    @Override
    public boolean allowsCoreThreadTimeOut() {
        return pool.config().coreTimeout();
    }

    @Override
    public void setThreadFactory(ThreadFactory threadFactory) {
        settings.setFactory(Objects.requireNonNull(threadFactory, "threadFactory"));
    }

    @Override
    public ThreadFactory getThreadFactory() {
        return pool.threadFactory();
    }

    @Override
    public void setRejectedExecutionHandler(RejectedExecutionHandler handler) {
        handlers.set(Objects.requireNonNull(handler, "handler"));
    }

    @Override
    public RejectedExecutionHandler getRejectedExecutionHandler() {
        return handlers.get();
    }

    @Override
    public int getPoolSize() {
        return pool.poolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.activeCount();
    }

    @Override
    public int getLargestPoolSize() {
        return pool.stats().largestPoolSize();
    }

    @Override
    public long getTaskCount() {
        return pool.stats().taskCount();
    }

    @Override
    public long getCompletedTaskCount() {
        return pool.stats().completedCount();
    }

    @Override
    public String toString() {
        return pool.toString();
    }

    // The hooks are protected in another package, so SubclassHooks reaches them through these.

    final void callBeforeExecute(Thread worker, Runnable task) {
        beforeExecute(worker, task);
    }

    final void callAfterExecute(Runnable task, @Nullable Throwable failure) {
        afterExecute(task, failure);
    }

    final void callTerminated() {
        terminated();
    }
}
