package dev.bobbin.admin.internal;

import dev.bobbin.admin.internal.CpuMeter.Usage;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolReport.Advice;
import dev.bobbin.api.PoolReport.Advice.Topic;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import dev.bobbin.spi.Render;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns measurements into suggestions. */
final class Advisor {
    /** Less time in tasks than this says more about starting threads than about the tasks. */
    private static final double ENOUGH_NANOS = 200e6;

    /** The share of the processors above which a thread's waiting is likely to be for one of them. */
    private static final double PROCESSORS_FULL = 0.8;

    /** No count above both of these is advised, unless the pool has that many threads already. */
    private static final int SENSIBLE_THREADS = 256;

    private static final int SENSIBLE_PER_PROCESSOR = 8;

    private static final Duration LATE = Duration.ofMillis(100);

    private Advisor() {}

    static List<Advice> advise(
            PoolConfig config,
            PoolStats stats,
            PoolActivity activity,
            Trend.Recent recent,
            Usage usage,
            int processors) {
        List<Advice> advice = new ArrayList<>();
        Optional<String> hog = OwnerAdvice.of(config, stats, activity, recent.rejectionRate() > 0);
        if (hog.isPresent()) {
            // No size is advised, since the hog would take the new threads too.
            advice.add(new Advice(Topic.OWNER, hog.get()));
        } else if (Math.max(usage.inTasks(), usage.cpu()) >= ENOUGH_NANOS) {
            advice.add(new Advice(Topic.THREADS, threads(config, stats, usage, recent.arrivalRate(), processors)));
        }
        Timing lateness = stats.recentTimerLateness();
        if (lateness.p99().compareTo(LATE) >= 0) {
            advice.add(new Advice(
                    Topic.TIMERS,
                    format(
                            "timers started up to %s late in the last minute (p50 %s), as they wait for a worker like"
                                    + " any task; raise core, or give them a pool of their own",
                            Render.duration(lateness.max()), Render.duration(lateness.p50()))));
        }
        config.warnings().forEach(warning -> advice.add(new Advice(Topic.SETTINGS, warning)));
        if (config.queueCapacity() == PoolConfig.UNBOUNDED && recent.queueGrowth() > 0) {
            advice.add(new Advice(
                    Topic.BACKLOG,
                    format(
                            "the unbounded queue keeps growing: %d tasks wait, and %.1f more each second;"
                                    + " set queue.capacity before memory runs out",
                            stats.queueSize(), recent.queueGrowth())));
        }
        return List.copyOf(advice);
    }

    private static String threads(PoolConfig config, PoolStats stats, Usage usage, double arrivalRate, int processors) {
        if (!usage.measurable()) {
            return "no size can be suggested, as the JVM gives no CPU time for this pool's threads";
        }
        double cpu = Math.max(1, usage.cpu());
        double waiting = Math.max(0, usage.inTasks() - cpu);
        if (usage.completed() < 1) {
            return format(
                    "no task has finished lately, and the running ones compute for %.0f%% of their time;"
                            + " see what they are doing before adding threads",
                    100 * cpu / (cpu + waiting));
        }
        String measured =
                format("a task computes for x=%s and waits for y=%s", perTask(cpu, usage), perTask(waiting, usage));
        String present =
                format("now core=%d, max=%s", config.core(), config.toMap().get("max"));
        if (cpu / usage.readings() >= PROCESSORS_FULL * processors * 1e9) {
            return format(
                    "%s, but the pool already fills the %d processors, so more threads would not help (%s)",
                    measured, processors, present);
        }
        // The arithmetic gives thousands for tasks that hardly compute, which would only swamp what they wait for.
        int sensible = Math.max(Math.max(SENSIBLE_THREADS, SENSIBLE_PER_PROCESSOR * processors), stats.poolSize());
        long filling = Math.round(processors * (cpu + waiting) / cpu);
        String supply = filling <= sensible
                ? format("N*(x+y)/x = %d threads would fill the N=%d processors", filling, processors)
                : "what it waits for sets the limit, not the processors";
        // By Little's law.
        double needed = Math.ceil(arrivalRate * (cpu + waiting) / usage.completed() / 1e9);
        String demand = needed <= sensible
                ? format("%.0f", needed)
                : "more threads than a pool should have: send fewer, or shorten their wait";
        return format(
                "%s; %s%s (%s)",
                measured,
                supply,
                needed == 0 ? "" : format(", and the %.1f tasks arriving each second need %s", arrivalRate, demand),
                present);
    }

    private static String perTask(double nanos, Usage usage) {
        return Render.duration(Duration.ofNanos(Math.round(nanos / usage.completed())));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
    private static String format(String pattern, @Nullable Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
