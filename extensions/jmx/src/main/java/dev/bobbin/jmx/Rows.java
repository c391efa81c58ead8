package dev.bobbin.jmx;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.List;

/** The API's records without their durations, instants and threads, for which JMX has no open type. */
public final class Rows {
    private Rows() {}

    static double millis(Duration duration) {
        return duration.toNanos() / 1e6;
    }

    /** A {@link PoolInfo}. */
    public record Pool(String name, String status, String cause) {
        static Pool of(PoolInfo info) {
            return new Pool(info.name(), info.status().name(), info.cause());
        }
    }

    /** A {@link Timing}. */
    public record Times(
            long samples,
            double minMillis,
            double meanMillis,
            double maxMillis,
            double p50Millis,
            double p90Millis,
            double p99Millis,
            double p999Millis) {
        static Times of(Timing timing) {
            return new Times(
                    timing.samples(),
                    millis(timing.min()),
                    millis(timing.mean()),
                    millis(timing.max()),
                    millis(timing.p50()),
                    millis(timing.p90()),
                    millis(timing.p99()),
                    millis(timing.p999()));
        }
    }

    /** A {@link PoolActivity.RunningTask}. */
    public record Running(String task, String thread, double ageMillis, String owner, long id) {
        static Running of(PoolActivity.RunningTask task) {
            return new Running(task.task(), task.thread().getName(), millis(task.age()), task.owner(), task.id());
        }
    }

    /** A {@link PoolReport.StuckTask}. */
    public record Stuck(String task, String thread, double ageMillis, String owner, List<String> stack, long id) {
        static Stuck of(PoolReport.StuckTask task) {
            return new Stuck(task.task(), task.thread(), millis(task.age()), task.owner(), task.stack(), task.id());
        }
    }

    /** A {@link PoolActivity.Failure}. */
    public record Failure(String time, String task, String owner, String cause) {
        static Failure of(PoolActivity.Failure failure) {
            return new Failure(failure.time().toString(), failure.task(), failure.owner(), failure.cause());
        }
    }
}
