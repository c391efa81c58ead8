package dev.bobbin.benchmarks;

import dev.bobbin.benchmarks.harness.Conditions;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Readings;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.pools.Container;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Has JMH measure one cell in a fresh JVM. */
final class CellRunner {
    /** An untouched heap makes the first pass through it several times slower. */
    static final List<String> HEAP = List.of("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch");

    /** Longer than any load that runs once, and than the waits in which a load finds a task missing. */
    private static final long GRACE_MILLIS = 45_000;

    private final Options options;

    CellRunner(Options options) {
        this.options = options;
    }

    /** Returns the cell's figures. If it fails, or with {@code --verbose}, JMH's output goes to standard error. */
    Map<Metric, Double> measure(Row row, Contender contender) throws RunnerException {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        PrintStream output = options.verbose() ? System.err : new PrintStream(log, true, StandardCharsets.UTF_8);
        // JMH would only interrupt a cell that hangs, which a pool that spins does not notice.
        ScheduledExecutorService watchdog = Executors.newSingleThreadScheduledExecutor();
        watchdog.schedule(Conditions::end, limitMillis(row), TimeUnit.MILLISECONDS);
        try {
            var format = OutputFormatFactory.createFormatInstance(output, VerboseMode.NORMAL);
            return figures(new Runner(jmhOptions(row, contender).build(), format).runSingle());
        } catch (RunnerException e) {
            System.err.print(log.toString(StandardCharsets.UTF_8));
            throw e;
        } finally {
            watchdog.shutdownNow();
            Conditions.end();
        }
    }

    private long limitMillis(Row row) {
        return row.stretch() * (options.warmupMillis() + options.timeMillis()) + GRACE_MILLIS;
    }

    private ChainedOptionsBuilder jmhOptions(Row row, Contender contender) {
        List<String> flags = new ArrayList<>(HEAP);
        flags.add("-D" + Container.DISTRIBUTION + "=" + Options.root().resolve("launcher/target/bobbin"));
        flags.add("-Djmh.shutdownTimeout=1");
        flags.add("-Dorg.ops4j.pax.logging.DefaultServiceLog.level=WARN");
        flags.add("-Dslf4j.internal.verbosity=ERROR");
        flags.addAll(options.jvmFlags());
        return new OptionsBuilder()
                .include(Cell.class.getName())
                .param("row", row.id())
                .param("contender", contender.name())
                .mode(contender.once() ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .warmupIterations(contender.once() ? 0 : 1)
                .warmupTime(TimeValue.milliseconds(row.stretch() * options.warmupMillis()))
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(row.stretch() * options.timeMillis()))
                .timeout(TimeValue.milliseconds(limitMillis(row)))
                .forks(1)
                .jvmArgs(flags.toArray(String[]::new))
                .addProfiler(Readings.class)
                .addProfiler(Conditions.class, row.machine().name())
                .shouldFailOnError(true);
    }

    private static Map<Metric, Double> figures(RunResult result) {
        Map<String, Double> scores = new HashMap<>();
        result.getSecondaryResults().forEach((label, reading) -> scores.put(label, reading.getScore()));
        double tasksPerRun = Objects.requireNonNull(scores.remove(Readings.TASKS_PER_RUN));
        Map<Metric, Double> figures = new EnumMap<>(Metric.class);
        figures.put(Metric.TIME, result.getPrimaryResult().getScore() / tasksPerRun);
        scores.forEach((label, score) -> figures.put(Metric.valueOf(label), score));
        return figures;
    }
}
