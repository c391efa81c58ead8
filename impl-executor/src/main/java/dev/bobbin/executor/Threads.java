package dev.bobbin.executor;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** Makes threads that owe nothing to whoever happened to need one, so that they keep no caller's class loader alive. */
final class Threads {
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();

    /** A new thread inherits its creator's loader and, up to Java 23, the protection domains on its stack. */
    @SuppressWarnings("removal")
    Thread create(ThreadFactory factory, Runnable body) {
        Thread creator = Thread.currentThread();
        ClassLoader own = creator.getContextClassLoader();
        // Some system threads refuse any loader but their own, and pass on none of the caller's anyway.
        boolean lent = own != loader && trySetLoader(creator, loader);
        try {
            Thread thread = AccessController.doPrivileged((PrivilegedAction<Thread>) () -> factory.newThread(body));
            return Objects.requireNonNull(thread, "newThread() returned null");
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

    Thread plain(String name, boolean daemon, Runnable body) {
        Thread thread = create(task -> new Thread(rootGroup(), task, name, 0, false), body);
        thread.setDaemon(daemon);
        return thread;
    }

    private static @Nullable ThreadGroup rootGroup() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group != null && group.getParent() != null) {
            group = group.getParent();
        }
        return group;
    }
}
