package dev.bobbin.benchmarks;

import dev.bobbin.benchmarks.harness.Build;
import dev.bobbin.benchmarks.harness.Conditions;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Readings;
import dev.bobbin.benchmarks.harness.Row;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

    private static final String CLASS_PATH = "java.class.path";
    private static final String OWN_CLASS_PATH = System.getProperty(CLASS_PATH);

    private final Options options;
    private final Build build;

    CellRunner(Options options, Build build) {
        this.options = options;
        this.build = build;
    }

    /** Returns the cell's figures. If it fails, or with {@code --verbose}, JMH's output goes to standard error. */
    Map<Metric, Double> measure(Row row, Contender contender) throws RunnerException {
        // JMH has no option for a fork's class path, but reads this property each time.
        System.setProperty(CLASS_PATH, build.equals(Build.current()) ? OWN_CLASS_PATH : baselineClassPath());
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

    /** The other build's pools, with this build's loads and peers. */
    private String baselineClassPath() {
        Path benchmarks = Build.current().root().resolve("benchmarks");
        Stream<Path> loadsAndPeers = Stream.of(OWN_CLASS_PATH.split(File.pathSeparator))
                .map(Path::of)
                .filter(entry -> entry.startsWith(benchmarks))
                .filter(entry -> !String.valueOf(entry.getFileName()).startsWith("bobbin-"));
        return Stream.concat(build.classes().stream(), loadsAndPeers)
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private long limitMillis(Row row) {
        return row.stretch() * (options.warmupMillis() + options.timeMillis()) + GRACE_MILLIS;
    }

    private ChainedOptionsBuilder jmhOptions(Row row, Contender contender) {
        List<String> flags = new ArrayList<>(HEAP);
        flags.add("-D" + Build.PROPERTY + "=" + build.root());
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
