package dev.bobbin.benchmarks;

import dev.bobbin.benchmarks.harness.Build;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.report.Chart;
import dev.bobbin.benchmarks.report.Figures;
import dev.bobbin.benchmarks.report.Samples;
import dev.bobbin.benchmarks.report.Tables;
import dev.bobbin.benchmarks.rows.Catalog;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import joptsimple.OptionException;
import org.openjdk.jmh.runner.RunnerException;

/** Runs the chosen cells round by round, and writes the samples, the table and the chart. */
public final class Main {
    private record Entrant(String name, Contender contender, Build build) {}

    private final Options options;
    private final List<Group> groups = Catalog.groups();

    private Main(Options options) {
        this.options = options;
    }

    /** Exits with 1 if a cell failed, and with 2 on a bad command line. */
    public static void main(String[] arguments) throws IOException {
        try {
            System.exit(new Main(new Options(arguments)).run() ? 0 : 1);
        } catch (OptionException | IllegalArgumentException e) {
            System.err.println(e.getMessage());
            System.exit(2);
        }
    }

    private boolean run() throws IOException {
        if (options.help()) {
            options.printHelp();
            return true;
        }
        if (options.list()) {
            groups.forEach(Main::list);
            return true;
        }
        List<Row> rows = options.rows(groups);
        Path folder = Files.createDirectories(options.out());
        Samples samples = Samples.open(folder.resolve("samples.tsv"), options.append());
        boolean allRan = true;
        for (int round = 0; round < options.rounds(); round++) {
            for (Row row : rows) {
                allRan &= measure(row, round, samples);
            }
        }
        Files.writeString(folder.resolve("results.md"), Tables.report(groups, samples));
        Files.writeString(folder.resolve("chart.svg"), Chart.of(groups.get(0), samples));
        System.out.writeBytes(Tables.ratios(groups, samples).getBytes(StandardCharsets.UTF_8));
        System.out.flush();
        System.err.println("Wrote results.md, chart.svg and samples.tsv in " + folder);
        return allRan;
    }

    /** A row's cells run back to back, so that they meet the same machine, and each round starts with another. */
    private boolean measure(Row row, int round, Samples samples) throws IOException {
        List<Entrant> order = new ArrayList<>();
        row.contenders().forEach(each -> order.add(new Entrant(each.name(), each, Build.current())));
        options.baseline()
                .ifPresent(build -> row.contender(Contender.BOBBIN)
                        .ifPresent(bobbin -> order.add(new Entrant(Contender.BEFORE, bobbin, build))));
        Collections.rotate(order, round);
        boolean allRan = true;
        for (Entrant entrant : order) {
            Metric shown = row.metrics().get(0);
            String outcome;
            try {
                Map<Metric, Double> figures =
                        new CellRunner(options, entrant.build()).measure(row, entrant.contender());
                samples.add(row.id(), entrant.name(), figures, method());
                outcome = Figures.number(figures.getOrDefault(shown, Double.NaN)) + " " + shown.label();
            } catch (RunnerException e) {
                samples.addFailure(row.id(), entrant.name(), method());
                outcome = "FAILED: " + e;
                allRan = false;
            }
            System.err.printf("round %d  %-20s %-18s %s%n", round + 1, row.id(), entrant.name(), outcome);
        }
        return allRan;
    }

    private String method() {
        return "JDK %s, %d cores, %s %s, %d ms of warm-up and %d ms of measurement in a fresh JVM (`%s`)"
                .formatted(
                        System.getProperty("java.version"),
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        options.warmupMillis(),
                        options.timeMillis(),
                        Stream.concat(CellRunner.HEAP.stream(), options.jvmFlags().stream())
                                .collect(Collectors.joining(" ")));
    }

    private static void list(Group group) {
        System.out.println(group.id() + ": " + group.title());
        for (Row row : group.rows()) {
            String contenders = row.contenders().stream()
                    .map(contender -> contender.usual() ? contender.name() : "[" + contender.name() + "]")
                    .collect(Collectors.joining(" "));
            System.out.printf("  %-20s %s%n  %-20s %s%n", row.id(), row.title(), "", contenders);
        }
    }
}
