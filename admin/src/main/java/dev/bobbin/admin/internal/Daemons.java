package dev.bobbin.admin.internal;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.ThreadFactories;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.concurrent.ThreadFactory;

/** Makes the helper threads, which keep neither the JVM nor their starter's class loader alive. */
public final class Daemons {
    private Daemons() {}

    /** Returns a thread that has not been started. */
    @SuppressWarnings("removal") // Up to Java 23 a thread holds the protection domains on its creator's stack.
    public static Thread newThread(String name, Runnable body) {
        PoolConfig config = PoolConfig.builder(name).factoryDaemon(true).build();
        ThreadFactory factory = ThreadFactories.platform(PartSettings.of(config, PartKind.FACTORY));
        Thread thread = AccessController.doPrivileged((PrivilegedAction<Thread>) () -> factory.newThread(body));
        thread.setName(name);
        thread.setContextClassLoader(Daemons.class.getClassLoader());
        return thread;
    }
}
