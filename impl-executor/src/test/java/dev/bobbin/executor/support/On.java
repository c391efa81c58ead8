package dev.bobbin.executor.support;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The sets of executors that a test can run on. Each passes the test a {@link Way} or a {@link Store}. */
public final class On {
    private static final String WAY = "dev.bobbin.executor.support.Way#";

    private On() {}

    /** Every executor. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource(WAY + "all")
    public @interface EveryWay {}

    /** The executors on which a task waits while another is running. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource(WAY + "queueing")
    public @interface QueueingWays {}

    /** The executors that can run several tasks at once. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource(WAY + "parallel")
    public @interface ParallelWays {}

    /** The executors that take timers. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @MethodSource(WAY + "scheduling")
    public @interface SchedulingWays {}

    /** Every queue that stores tasks, and the JDK's pool. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @EnumSource(Store.class)
    public @interface EveryStoreAndJdk {}

    /** Every queue that stores tasks. */
    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}")
    @EnumSource(value = Store.class, mode = EnumSource.Mode.EXCLUDE, names = "JDK")
    public @interface EveryStore {}
}
