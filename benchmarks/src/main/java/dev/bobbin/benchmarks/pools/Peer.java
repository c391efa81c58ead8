package dev.bobbin.benchmarks.pools;

import static dev.bobbin.benchmarks.pools.Shape.Kind.BOUNDED;
import static dev.bobbin.benchmarks.pools.Shape.Kind.PRIORITY;
import static dev.bobbin.benchmarks.pools.Shape.Kind.SYNCHRONOUS;
import static dev.bobbin.benchmarks.pools.Shape.Kind.TIMERS;
import static dev.bobbin.benchmarks.pools.Shape.Kind.UNBOUNDED;

import dev.bobbin.benchmarks.pools.Shape.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedTransferQueue;

/** Every general-purpose pool that is measured, and the shapes that each can take. */
public enum Peer {
    BOBBIN,
    JDK,
    JDK_ARRAY,
    JDK_DEQUE,
    JDK_TRANSFER,
    JBOSS,
    JETTY,
    TOMCAT,
    THREADLY,
    THREADLY_UNFAIR,
    CONVERSANT,
    DYNAMIC_TP,
    FORKJOIN,
    FORKJOIN_ASYNC;

    /** Returns how the table and {@code --peers} call it. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns whether it has such a queue and policy. ForkJoinPool runs the bounded rows without the bound. */
    public boolean takes(Shape shape) {
        List<Kind> kinds = switch (this) {
            case BOBBIN, JDK -> List.of(Kind.values());
            case JDK_ARRAY, JDK_DEQUE, JETTY, CONVERSANT, FORKJOIN, FORKJOIN_ASYNC -> List.of(UNBOUNDED, BOUNDED);
            case JDK_TRANSFER, THREADLY_UNFAIR -> List.of(UNBOUNDED);
            case JBOSS -> List.of(UNBOUNDED, BOUNDED, SYNCHRONOUS, TIMERS);
            case TOMCAT -> List.of(UNBOUNDED, BOUNDED, SYNCHRONOUS);
            case THREADLY -> List.of(UNBOUNDED, TIMERS);
            case DYNAMIC_TP -> List.of(UNBOUNDED, BOUNDED, SYNCHRONOUS, PRIORITY);
        };
        return kinds.contains(shape.kind()) && (shape.policy().equals("abort") || hasPoliciesAndCounters());
    }

    /** Returns whether its {@link Pool} takes every policy and has both counters. */
    public boolean hasPoliciesAndCounters() {
        return List.of(BOBBIN, JDK, JDK_ARRAY, JDK_DEQUE, JDK_TRANSFER, CONVERSANT)
                .contains(this);
    }

    /** Starts a pool. */
    public Pool open(Shape shape) throws Exception {
        return switch (this) {
            case BOBBIN -> BobbinPools.open(shape, Map.of());
            case JDK -> JdkPools.usual(shape);
            case JDK_ARRAY -> JdkPools.on(shape, new ArrayBlockingQueue<>(shape.capacity()));
            case JDK_DEQUE -> JdkPools.on(shape, new LinkedBlockingDeque<>(shape.limit()));
            case JDK_TRANSFER -> JdkPools.on(shape, new LinkedTransferQueue<>());
            case JBOSS -> LibraryPools.jboss(shape);
            case JETTY -> LibraryPools.jetty(shape);
            case TOMCAT -> LibraryPools.tomcat(shape);
            case THREADLY -> LibraryPools.threadly(shape);
            case THREADLY_UNFAIR -> LibraryPools.threadlyUnfair(shape);
            case CONVERSANT -> LibraryPools.conversant(shape);
            case DYNAMIC_TP -> LibraryPools.dynamicTp(shape);
            case FORKJOIN -> Pool.of(new ForkJoinPool(shape.core()));
            case FORKJOIN_ASYNC -> Pool.of(Executors.newWorkStealingPool(shape.core()));
        };
    }

    /** Returns what runs each task on its caller. */
    public static Pool none() {
        return PlainService.pool(Runnable::run, () -> {});
    }

    /** Returns what starts a thread for each task. */
    public static Pool threadPerTask() {
        return PlainService.pool(task -> new Thread(task).start(), () -> {});
    }
}
