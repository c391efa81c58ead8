package dev.bobbin.benchmarks.pools;

import com.conversantmedia.util.concurrent.DisruptorBlockingQueue;
import com.conversantmedia.util.concurrent.SpinPolicy;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import org.apache.tomcat.util.threads.TaskQueue;
import org.dromara.dynamictp.common.queue.VariableLinkedBlockingQueue;
import org.dromara.dynamictp.core.executor.DtpExecutor;
import org.dromara.dynamictp.core.executor.priority.PriorityDtpExecutor;
import org.eclipse.jetty.util.BlockingArrayQueue;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jboss.threads.EnhancedQueueExecutor;
import org.threadly.concurrent.PriorityScheduler;
import org.threadly.concurrent.SubmitterExecutor;
import org.threadly.concurrent.UnfairExecutor;
import org.threadly.concurrent.wrapper.compatibility.PrioritySchedulerServiceWrapper;

/** The pools of other libraries. The README says why each is set up as it is. */
final class LibraryPools {
    private LibraryPools() {}

    static Pool jboss(Shape shape) {
        return Pool.of(new EnhancedQueueExecutor.Builder()
                .setMaximumPoolSize(shape.max())
                .setCorePoolSize(shape.core())
                .setQueueLimited(shape.kind() == Kind.BOUNDED || shape.kind() == Kind.SYNCHRONOUS)
                .setMaximumQueueSize(shape.capacity())
                .setRegisterMBean(false)
                .build());
    }

    static Pool jetty(Shape shape) throws Exception {
        int idleMillis = (int) TimeUnit.SECONDS.toMillis(JdkPools.KEEP_ALIVE_SECONDS);
        QueuedThreadPool pool =
                new QueuedThreadPool(shape.max(), shape.core(), idleMillis, new BlockingArrayQueue<>(shape.capacity()));
        pool.setReservedThreads(0);
        pool.start();
        return PlainService.pool(pool, pool::stop);
    }

    static Pool tomcat(Shape shape) {
        BlockingQueue<Runnable> queue =
                shape.kind() == Kind.SYNCHRONOUS ? new SynchronousQueue<>() : new TaskQueue(shape.limit());
        var pool = new org.apache.tomcat.util.threads.ThreadPoolExecutor(
                shape.core(), shape.max(), JdkPools.KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, queue);
        if (queue instanceof TaskQueue own) {
            own.setParent(pool);
        }
        return Pool.of(pool);
    }

    static Pool threadly(Shape shape) {
        PriorityScheduler pool = new PriorityScheduler(shape.core());
        pool.prestartAllThreads();
        return shape.kind() == Kind.TIMERS
                ? Pool.of(new PrioritySchedulerServiceWrapper(pool))
                : withOwnFutures(pool).stopping(pool::shutdownNow);
    }

    static Pool threadlyUnfair(Shape shape) {
        UnfairExecutor pool = new UnfairExecutor(shape.core());
        return withOwnFutures(pool).stopping(pool::shutdownNow);
    }

    static Pool conversant(Shape shape) {
        return JdkPools.on(shape, new DisruptorBlockingQueue<>(shape.capacity(), SpinPolicy.BLOCKING));
    }

    static Pool dynamicTp(Shape shape) {
        long keepAlive = JdkPools.KEEP_ALIVE_SECONDS;
        if (shape.kind() == Kind.PRIORITY) {
            var heap = new PriorityBlockingQueue<>(shape.capacity(), PriorityDtpExecutor.getRunnableComparator());
            var pool = new PriorityDtpExecutor(shape.core(), shape.max(), keepAlive, TimeUnit.SECONDS, heap);
            return withoutAlerts(pool).withLanes(priority -> task -> pool.execute(task, -priority));
        }
        BlockingQueue<Runnable> queue = shape.kind() == Kind.SYNCHRONOUS
                ? new SynchronousQueue<>()
                : new VariableLinkedBlockingQueue<>(shape.limit());
        return withoutAlerts(new DtpExecutor(shape.core(), shape.max(), keepAlive, TimeUnit.SECONDS, queue));
    }

    private static Pool withoutAlerts(DtpExecutor pool) {
        pool.setNotifyEnabled(false);
        return Pool.of(pool);
    }

    private static Pool withOwnFutures(SubmitterExecutor pool) {
        return Pool.of(new PlainService(pool) {
            @Override
            public Future<?> submit(Runnable task) {
                return pool.submit(task);
            }

            @Override
            public <T> Future<T> submit(Callable<T> task) {
                return pool.submit(task);
            }
        });
    }
}
