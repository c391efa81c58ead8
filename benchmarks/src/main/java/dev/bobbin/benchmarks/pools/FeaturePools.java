package dev.bobbin.benchmarks.pools;

import com.google.common.util.concurrent.MoreExecutors;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.threadly.concurrent.wrapper.KeyDistributedExecutor;

/** Bobbin's built-in features, each beside what users wrap around another pool to get it. */
public final class FeaturePools {
    /** The state that the pools with a context carry from a submitter to its task. */
    public static final ThreadLocal<@Nullable String> CONTEXT = new ThreadLocal<>();

    private static final Shape SHAPE = Shape.unbounded(4);
    private static final Duration DEADLINE = Duration.ofMinutes(1);
    private static final Duration AGING = Duration.ofMillis(100);

    private FeaturePools() {}

    /** Returns Bobbin with a propagator of {@link #CONTEXT}. */
    public static Pool bobbinContext() {
        ContextPropagator propagator = () -> {
            String captured = CONTEXT.get();
            return () -> {
                String own = CONTEXT.get();
                CONTEXT.set(captured);
                return () -> CONTEXT.set(own);
            };
        };
        PoolConfig config = BobbinPools.config(SHAPE, Map.of("context", "bench"));
        return BobbinPools.of(Pools.create(config, Parts.none().withContext(List.of(propagator))));
    }

    /** Returns the JDK's pool behind a wrapper that carries {@link #CONTEXT}. */
    public static Pool jdkContext() {
        return JdkPools.usual(SHAPE).decorated(task -> {
            String captured = CONTEXT.get();
            return () -> {
                String own = CONTEXT.get();
                CONTEXT.set(captured);
                try {
                    task.run();
                } finally {
                    CONTEXT.set(own);
                }
            };
        });
    }

    /** Returns Bobbin with a key for each lane. */
    public static Pool bobbinKeys() {
        ManagedPool pool = Pools.create(BobbinPools.config(SHAPE, Map.of()));
        return BobbinPools.of(pool).withLanes(key -> BobbinPools.view(pool, "withKey", Object.class, key));
    }

    /** Returns threadly's pool with a key for each lane. */
    public static Pool threadlyKeys() {
        Pool pool = LibraryPools.threadly(SHAPE);
        return pool.withLanes(new KeyDistributedExecutor(pool.service())::getExecutorForKey);
    }

    /** Returns the JDK's pool with one of Guava's sequential executors for each lane. */
    public static Pool guavaKeys() {
        Pool pool = JdkPools.usual(SHAPE);
        return pool.withLanes(key -> MoreExecutors.newSequentialExecutor(pool.service()));
    }

    /** Returns Bobbin with a deadline, {@code queueTimeout} or {@code runTimeout}, that no task reaches. */
    public static Pool bobbinDeadline(String key) {
        return BobbinPools.open(SHAPE, Map.of(key, DEADLINE.toString()));
    }

    /** Returns the JDK's pool behind a wrapper that skips a task that waited too long. */
    public static Pool jdkQueueTimeout() {
        long timeout = DEADLINE.toNanos();
        return JdkPools.usual(SHAPE).decorated(task -> {
            long submitted = System.nanoTime();
            return () -> {
                if (System.nanoTime() - submitted < timeout) {
                    task.run();
                }
            };
        });
    }

    /** Returns the JDK's pool behind a wrapper that sets an alarm around each run. */
    public static Pool jdkRunTimeout() {
        long timeout = DEADLINE.toNanos();
        ScheduledExecutorService alarms = JdkPools.scheduler(1);
        Pool pool = JdkPools.usual(SHAPE).decorated(task -> () -> {
            Future<?> alarm = alarms.schedule(Thread.currentThread()::interrupt, timeout, TimeUnit.NANOSECONDS);
            try {
                task.run();
            } finally {
                alarm.cancel(false);
            }
        });
        return pool.stopping(() -> {
            pool.stop().close();
            alarms.shutdownNow();
        });
    }

    /** Returns Bobbin with a priority for each lane, which rises while a task waits. */
    public static Pool bobbinAging() {
        return BobbinPools.open(Shape.of(SHAPE.core(), Kind.PRIORITY), Map.of("queue.aging", AGING.toString()));
    }

    /** Returns the JDK's pool ordered by arrival, where each level of priority is a head start. */
    public static Pool jdkAging() {
        long step = AGING.toNanos();
        return JdkPools.ranked(SHAPE, priority -> () -> System.nanoTime() - priority * step);
    }

    /** Returns Bobbin on the fair queue, with a lease for each lane. */
    public static Pool bobbinFair() {
        PoolConfig config = BobbinPools.config(SHAPE, Map.of("queue", "fair"));
        QueueProvider fair = ServiceLoader.load(QueueProvider.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(provider -> provider.name().equals(config.queue()))
                .findFirst()
                .orElseThrow();
        TaskQueue queue = PartSettings.of(config, PartKind.QUEUE).create(fair);
        WiredPool pool = Pools.wire(config, Parts.none().withQueue(queue));
        return BobbinPools.of(pool).withLanes(owner -> pool.lease("owner-" + owner));
    }

    /** Returns the JDK's pool ordered by how many tasks each lane has submitted, so that lanes take turns. */
    public static Pool jdkTurns() {
        return JdkPools.ranked(SHAPE, owner -> new AtomicLong()::incrementAndGet);
    }
}
