package dev.bobbin.benchmarks;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Readings;
import dev.bobbin.benchmarks.harness.Usage;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.rows.Catalog;
import java.util.EnumMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The JMH benchmark: one row's load on one of its contenders. */
@State(Scope.Benchmark)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up methods
public class Cell {
    /** The row's id. */
    @Param("flood")
    public String row;

    /** The contender's name. */
    @Param(Contender.BOBBIN)
    public String contender;

    private Workload workload;
    private Usage usage;
    private long runs;
    private long tasks;

    /** Starts the pool. */
    @Setup(Level.Trial)
    public void open() throws Exception {
        workload =
                Catalog.row(row).contender(contender).orElseThrow().workload().call();
    }

    /** Starts counting afresh. */
    @Setup(Level.Iteration)
    public void begin() {
        runs = 0;
        tasks = 0;
        usage = Usage.fromNow();
    }

    /** Runs one batch. */
    @Benchmark
    public void run() throws Exception {
        tasks += workload.run();
        runs++;
    }

    /** Hands over the iteration's figures. */
    @TearDown(Level.Iteration)
    public void end() {
        Map<Metric, Double> readings = new EnumMap<>(Metric.class);
        readings.put(Metric.CPU, (double) usage.cpuNanos() / tasks);
        readings.put(Metric.BYTES, (double) usage.allocatedBytes() / tasks);
        workload.report(readings);
        Readings.publish((double) tasks / runs, readings);
    }

    /** Stops the pool. */
    @TearDown(Level.Trial)
    public void close() throws Exception {
        workload.close();
    }
}
