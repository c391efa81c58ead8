package dev.bobbin.spi;

import java.lang.System.Logger.Level;
import java.security.AccessController;
import java.security.PrivilegedAction;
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
        return new PlatformFactory(settings);
    }

    /**
     * Returns an unstarted thread for a pool's or a bundle's own work. It takes nothing from its creator, and so keeps
     * no class loader alive: its group is the root, its priority normal, and its context class loader the system's.
     */
    @SuppressWarnings("removal") // Up to Java 23 a new thread keeps the protection domains on its creator's stack.
    public static Thread plain(String name, boolean daemon, Runnable body) {
        return AccessController.doPrivileged(new PrivilegedAction<Thread>() {
            @Override
            public Thread run() {
                Thread thread = newThread(name, daemon, Thread.NORM_PRIORITY, 0, body);
                thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
                return thread;
            }
        });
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

    private static Thread newThread(String name, boolean daemon, int priority, int stackSize, Runnable body) {
        Thread thread = new Thread(rootGroup(), body, name, stackSize, false);
        thread.setDaemon(daemon);
        thread.setPriority(priority);
        return thread;
    }

    /** Any other group may belong to a caller, who can cap its priority, interrupt it or destroy it. */
    private static ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }

    private static final class PlatformFactory implements ThreadFactory, Thread.UncaughtExceptionHandler {
        private final AtomicLong made = new AtomicLong();
        private final String prefix;
        private final boolean daemon;
        private final int priority;
        private final int stackSize;

        PlatformFactory(PartSettings settings) {
            prefix = settings.threadPrefix();
            daemon = settings.flag("daemon", false);
            priority = settings.integer("priority", Thread.NORM_PRIORITY, Thread.MIN_PRIORITY, Thread.MAX_PRIORITY);
            stackSize = settings.integer("stackSize", 0, 0, Integer.MAX_VALUE);
        }

        @Override
        public Thread newThread(Runnable work) {
            Thread thread =
                    ThreadFactories.newThread(prefix + made.incrementAndGet(), daemon, priority, stackSize, work);
            thread.setUncaughtExceptionHandler(this);
            return thread;
        }

        @Override
        public void uncaughtException(Thread thread, Throwable failure) {
            reportUncaught(thread, failure);
        }
    }
}
