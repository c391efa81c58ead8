package dev.bobbin.admin.internal;

import dev.bobbin.spi.ThreadFactories;

/** Makes the helper threads, which keep neither the JVM nor their starter's class loader alive. */
public final class Daemons {
    private Daemons() {}

    /** Returns a thread that has not been started. */
    public static Thread newThread(String name, Runnable body) {
        Thread thread = ThreadFactories.plain(name, true, body);
        thread.setContextClassLoader(Daemons.class.getClassLoader());
        return thread;
    }
}
