package dev.bobbin.benchmarks.pools;

import dev.bobbin.jdk.BobbinThreadPoolExecutor;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The two classes of {@link ThreadPoolExecutor}, with four threads each. */
public final class DropInPools {
    private DropInPools() {}

    /** Returns Bobbin's. */
    public static Pool bobbin(BlockingQueue<Runnable> queue) {
        return Pool.of(new BobbinThreadPoolExecutor(4, 4, JdkPools.KEEP_ALIVE_SECONDS, TimeUnit.SECONDS, queue));
    }

    /** Returns the JDK's. */
    public static Pool jdk(BlockingQueue<Runnable> queue) {
        return JdkPools.on(Shape.unbounded(4), queue);
    }
}
