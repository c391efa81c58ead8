package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Await;
import org.openjdk.jmh.infra.Blackhole;

/** What a task does besides being counted. The amount of computing is fixed, so its length varies with the machine. */
public final class Work {
    private static final long STEPS_PER_MICROSECOND = 650;

    private Work() {}

    /** Returns a task that computes for roughly this long, then runs another. */
    public static Runnable computing(int micros, Runnable then) {
        return () -> {
            Blackhole.consumeCPU(micros * STEPS_PER_MICROSECOND);
            then.run();
        };
    }

    /** Returns a task that sleeps for this long, then runs another. */
    public static Runnable sleeping(int micros, Runnable then) {
        return () -> {
            Await.sleepUntil(System.nanoTime() + micros * 1_000L);
            then.run();
        };
    }
}
