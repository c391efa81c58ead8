package dev.bobbin.spi;

import java.lang.System.Logger.Level;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;

/** Building blocks for thread factories. */
public final class ThreadFactories {
    private ThreadFactories() {}

    /**
     * Returns a factory of platform threads that follows {@code factory.prefix}, {@code .daemon}, {@code .priority} and
     * {@code .stackSize}. A pool starts a thread on whichever caller needs one, so the thread takes none of that
     * caller's thread-locals, group, daemon flag or priority.
     */
    public static ThreadFactory platform(PartSettings settings) {
        String prefix = settings.threadPrefix();
        boolean daemon = settings.flag("daemon", false);
        int priority = settings.integer("priority", Thread.NORM_PRIORITY, Thread.MIN_PRIORITY, Thread.MAX_PRIORITY);
        int stackSize = settings.integer("stackSize", 0, 0, Integer.MAX_VALUE);
        AtomicLong made = new AtomicLong();
        return work -> {
            Thread thread = new Thread(rootGroup(), work, prefix + made.incrementAndGet(), stackSize, false);
            thread.setDaemon(daemon);
            thread.setPriority(priority);
            thread.setUncaughtExceptionHandler(ThreadFactories::reportUncaught);
            return thread;
        };
    }

    /** Passes a failure to the JVM's default handler, or logs it to {@code dev.bobbin} if there is none. */
    public static void reportUncaught(Thread thread, Throwable failure) {
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        if (handler != null) {
            handler.uncaughtException(thread, failure);
        } else {
            System.getLogger("dev.bobbin").log(Level.ERROR, "A task failed on thread " + thread.getName(), failure);
        }
    }

    /** Any other group may belong to a caller, who can cap its priority, interrupt it or destroy it. */
    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
