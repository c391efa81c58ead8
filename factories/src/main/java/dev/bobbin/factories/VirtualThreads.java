package dev.bobbin.factories;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.ThreadFactories;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import org.osgi.service.component.annotations.Component;

/** {@code factory=virtual}: workers on virtual threads, which need Java 21. The pool's {@code max} still bounds them. */
@Component
public final class VirtualThreads implements ThreadFactoryProvider {
    @Override
    public String name() {
        return "virtual";
    }

    @Override
    public Set<String> keys() {
        return Set.of("prefix");
    }

    @Override
    public ThreadFactory create(PartSettings settings) {
        int version = Runtime.version().feature();
        if (version < 21) {
            throw new IllegalArgumentException(
                    "factory=virtual: virtual threads need Java 21 or later, and this is Java " + version
                            + "; use factory=platform");
        }
        // Looked up, because this class is compiled for Java 17.
        try {
            Class<?> type = Class.forName("java.lang.Thread$Builder");
            Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
            type.getMethod("name", String.class, long.class).invoke(builder, settings.threadPrefix(), 1L);
            type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
            Thread.UncaughtExceptionHandler handler = ThreadFactories::reportUncaught;
            type.getMethod("uncaughtExceptionHandler", Thread.UncaughtExceptionHandler.class)
                    .invoke(builder, handler);
            return (ThreadFactory) type.getMethod("factory").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("factory=virtual: this JVM cannot make virtual threads: " + e, e);
        }
    }
}
