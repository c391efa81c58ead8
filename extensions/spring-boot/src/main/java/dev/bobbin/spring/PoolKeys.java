package dev.bobbin.spring;

import java.time.Duration;
import java.util.List;

/**
 * The keys under {@code bobbin.pools.NAME}, for an IDE, which completes a map's keys from the type of its values.
 * Nothing is bound to it: {@link dev.bobbin.api.PoolConfig} reads the settings, and also takes a plug-in's keys.
 *
 * @param preset a set of other defaults
 * @param waitRatio for the preset {@code io}: a task's waiting time divided by its computing time
 * @param core threads that are kept, and started before anything is queued
 * @param max the most threads, or {@code unbounded}
 * @param keepAlive how long a thread above {@code core} idles before it leaves
 * @param coreTimeout whether idle core threads leave too
 * @param prestart whether the core threads start before there is work
 * @param growth whether the pool grows past {@code core} before or after it queues
 * @param sizing whether measurement moves the thread count
 * @param queue where tasks wait
 * @param policy what becomes of a task that does not fit
 * @param factory how threads are made
 * @param owner what one owner may hold
 * @param context the context propagators
 * @param timing whether every task is timed, or a sample
 * @param stopTimeout how long the pool drains when the context closes
 * @param queueTimeout how long a future may wait before it is cancelled
 * @param runTimeout how long a task may run before it is interrupted
 * @param stuckAfter how long a task runs before it is reported as stuck
 */
public record PoolKeys(
        Preset preset,
        double waitRatio,
        int core,
        String max,
        Duration keepAlive,
        boolean coreTimeout,
        boolean prestart,
        Growth growth,
        Sizing sizing,
        Queue queue,
        Policy policy,
        Factory factory,
        Owner owner,
        List<String> context,
        Timing timing,
        Duration stopTimeout,
        Duration queueTimeout,
        Duration runTimeout,
        Duration stuckAfter) {

    /**
     * The queue's keys.
     *
     * @param type {@code linked}, {@code array}, {@code priority}, {@code fair}, {@code synchronous} or a plug-in's name
     * @param capacity how many tasks may wait, or {@code unbounded}
     * @param aging for {@code priority}: the wait that raises a task by one level
     */
    public record Queue(String type, String capacity, Duration aging) {}

    /**
     * The policy's keys.
     *
     * @param type {@code abort}, {@code caller-runs}, {@code block}, {@code discard}, {@code discard-oldest} or a
     *     plug-in's name
     * @param timeout for {@code block}: how long a submitter waits
     */
    public record Policy(String type, Duration timeout) {}

    /**
     * The thread factory's keys.
     *
     * @param type {@code platform}, {@code virtual} or a plug-in's name
     * @param prefix what the threads' names start with
     * @param daemon whether the JVM may exit while they run
     * @param priority from 1 to 10
     * @param stackSize such as {@code 512k}
     */
    public record Factory(String type, String prefix, boolean daemon, int priority, String stackSize) {}

    /**
     * Each a number or a percentage. {@code owner.NAME.KEY} sets it for one owner.
     *
     * @param maxThreads the threads that one owner's tasks may take
     * @param maxQueued the places in the queue that they may take
     */
    public record Owner(String maxThreads, String maxQueued) {}

    /** The values of {@code preset}. */
    public enum Preset {
        FIXED,
        SINGLE,
        CACHED,
        SCHEDULED,
        CPU,
        IO
    }

    /** The values of {@code growth}. */
    public enum Growth {
        QUEUE_FIRST,
        EAGER
    }

    /** The values of {@code sizing}. */
    public enum Sizing {
        FIXED,
        ADAPTIVE
    }

    /** The values of {@code timing}. */
    public enum Timing {
        SAMPLED,
        ALL
    }
}
