package dev.bobbin.benchmarks.pools;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/**
 * A running pool as the workloads see it. They call the pool's own objects, so nothing here is on a task's path.
 *
 * @param service takes the tasks
 * @param lanes gives the executor for a priority, a key or an owner, whichever the row is about
 * @param dropped counts the tasks that the policy has discarded or evicted
 * @param statistics reads what a monitor would read
 * @param stop ends the pool and whatever was started with it
 */
public record Pool(
        ExecutorService service,
        IntFunction<Executor> lanes,
        LongSupplier dropped,
        LongSupplier statistics,
        AutoCloseable stop) {

    /** Returns a pool that has nothing but its service. */
    public static Pool of(ExecutorService service) {
        LongSupplier missing = () -> {
            throw new UnsupportedOperationException(service.getClass().getName() + " does not count that");
        };
        return new Pool(service, lane -> service, missing, missing, service::shutdownNow);
    }

    /** Returns this pool with other lanes. */
    public Pool withLanes(IntFunction<Executor> other) {
        return new Pool(service, other, dropped, statistics, stop);
    }

    Pool withCounters(LongSupplier otherDropped, LongSupplier otherStatistics) {
        return new Pool(service, lanes, otherDropped, otherStatistics, stop);
    }

    Pool stopping(AutoCloseable other) {
        return new Pool(service, lanes, dropped, statistics, other);
    }

    /** Returns this pool behind a wrapper that users write to change each task. */
    Pool decorated(UnaryOperator<Runnable> decorator) {
        return PlainService.pool(task -> service.execute(decorator.apply(task)), stop);
    }
}
