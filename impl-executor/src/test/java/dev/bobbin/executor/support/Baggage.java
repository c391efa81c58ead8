package dev.bobbin.executor.support;

import dev.bobbin.spi.ContextPropagator;
import java.util.concurrent.atomic.AtomicInteger;

/** A thread-local string with its propagator, which counts how it is used. */
public final class Baggage implements ContextPropagator {
    private static final ThreadLocal<String> CARRIED = new ThreadLocal<>();

    public final AtomicInteger captures = new AtomicInteger();
    public final AtomicInteger restores = new AtomicInteger();
    public final AtomicInteger closes = new AtomicInteger();

    public static String current() {
        return CARRIED.get();
    }

    public static void carry(String value) {
        CARRIED.set(value);
    }

    @Override
    public Snapshot capture() {
        captures.incrementAndGet();
        String captured = current();
        return () -> {
            restores.incrementAndGet();
            String own = current();
            carry(captured);
            return () -> {
                carry(own);
                closes.incrementAndGet();
            };
        };
    }
}
