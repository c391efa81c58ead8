package dev.bobbin.benchmarks.harness;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Carries a cell's figures, other than JMH's own time, out of the forked JVM as secondary results. */
public final class Readings implements InternalProfiler {
    /** The label of the result that divides JMH's time per run into a time per task. */
    public static final String TASKS_PER_RUN = "tasks per run";

    private static volatile List<ScalarResult> latest = List.of();

    /** Sets the figures of the iteration that is ending. */
    public static void publish(double tasksPerRun, Map<Metric, Double> readings) {
        List<ScalarResult> results = new ArrayList<>();
        results.add(new ScalarResult(TASKS_PER_RUN, tasksPerRun, "tasks", AggregationPolicy.AVG));
        readings.forEach((metric, value) ->
                results.add(new ScalarResult(metric.name(), value, metric.label(), AggregationPolicy.AVG)));
        latest = results;
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

    @Override
    public Collection<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return latest;
    }

    @Override
    public String getDescription() {
        return "What the workload measured";
    }
}
