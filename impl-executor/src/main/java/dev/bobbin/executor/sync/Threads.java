package dev.bobbin.executor.sync;

import dev.bobbin.spi.ThreadFactories;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Makes threads that owe nothing to whoever happened to need one, so that they keep no caller's class loader alive. */
public final class Threads {
    /** The context class loader of the thread that made the pool. */
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /** A new thread inherits its creator's loader and, up to Java 23, the protection domains on its stack. */
    @SuppressWarnings("removal")
    public Thread create(ThreadFactory factory, Runnable body) {
        PrivilegedAction<Thread> creation = new PrivilegedAction<>() {
            @Override
            public Thread run() {
                return factory.newThread(body);
            }
        };
        Thread creator = Thread.currentThread();
        ClassLoader own = creator.getContextClassLoader();
        // Some system threads refuse any loader but their own, and pass on none of the caller's anyway.
        boolean lent = own != loader && trySetLoader(creator, loader);
        try {
            return Objects.requireNonNull(AccessController.doPrivileged(creation), "newThread() returned null");
        } finally {
            if (lent) {
                creator.setContextClassLoader(own);
            }
        }
    }

    private static boolean trySetLoader(Thread thread, @Nullable ClassLoader loader) {
        try {
            thread.setContextClassLoader(loader);
            return true;
        } catch (SecurityException refused) {
            return false;
        }
    }

    /** Returns an unstarted thread that comes from no factory of the user's. */
    public Thread plain(String name, boolean daemon, Runnable body) {
        Thread thread = ThreadFactories.plain(name, daemon, body);
        thread.setContextClassLoader(loader);
        return thread;
    }
}
