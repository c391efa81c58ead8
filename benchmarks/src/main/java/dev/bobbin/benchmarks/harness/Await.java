package dev.bobbin.benchmarks.harness;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Waits that fail the cell, where a lost task would otherwise hang it. */
public final class Await {
    /** Far longer than any batch takes. */
    private static final long PATIENCE_SECONDS = 15;

    private static final int YIELDS = 32;
    private static final long PAUSE_NANOS = 20_000;

    private Await() {}

    /** Parks until the latch opens. */
    public static void open(CountDownLatch latch) {
        try {
            if (!latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                throw new IllegalStateException(latch.getCount() + " tasks never ran");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Polls, at first eagerly and then with pauses that leave the cores to the pool. */
    public static void until(BooleanSupplier condition, Supplier<String> complaint) {
        long start = System.nanoTime();
        for (int polls = 0; !condition.getAsBoolean(); polls++) {
            if (polls < YIELDS) {
                Thread.yield();
            } else if (System.nanoTime() - start < TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS)) {
                LockSupport.parkNanos(PAUSE_NANOS);
            } else {
                throw new IllegalStateException(complaint.get());
            }
        }
    }

    /** Parks until {@link System#nanoTime} reaches a value. */
    public static void sleepUntil(long nanoTime) {
        for (long left = nanoTime - System.nanoTime(); left > 0; left = nanoTime - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
    }

    /** Spins until {@link System#nanoTime} reaches a value, for gaps too short to sleep through. */
    public static void spinUntil(long nanoTime) {
        while (System.nanoTime() - nanoTime < 0) {
            Thread.onSpinWait();
        }
    }
}
