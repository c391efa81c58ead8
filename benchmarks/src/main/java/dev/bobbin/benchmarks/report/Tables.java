package dev.bobbin.benchmarks.report;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.rows.Catalog;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Writes the results as Markdown. */
public final class Tables {
    private record Column(String heading, Function<Comparison, Optional<String>> cell) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("Workload", line -> Optional.of(line.row().title())),
            new Column("Measure", line -> Optional.of(line.metric().label())),
            new Column("Bobbin", line -> line.withRange(Contender.BOBBIN)),
            new Column("Before", line -> line.withRange(Contender.BEFORE)),
            new Column("JDK pool", line -> line.withRange(Contender.JDK)),
            new Column(
                    "Best peer",
                    line -> line.bestPeer().flatMap(peer -> line.withRange(peer).map(figure -> figure + " " + peer))),
            new Column("ForkJoinPool", line -> line.bestForkJoin().flatMap(line::withRange)),
            new Column("vs before", line -> line.ratio(Contender.BEFORE).map(Figures::ratio)),
            new Column("vs JDK", line -> line.ratio(Contender.JDK).map(Figures::ratio)),
            new Column("vs best peer", line -> line.ratioToBestPeer().map(Figures::ratio)),
            new Column(
                    "vs ForkJoinPool",
                    line -> line.bestForkJoin().flatMap(line::ratio).map(Figures::ratio)));

    private Tables() {}

    /** Returns the method, the tables of ratios and every contender's figures. */
    public static String report(List<Group> groups, Samples samples) {
        StringBuilder text = new StringBuilder("# Benchmark results\n\n");
        text.append(
                        "Medians over the rounds; lower is better. A ratio is the other's figure over Bobbin's, so above 1x")
                .append(" Bobbin is ahead.\n\n");
        samples.methods().forEach(method -> text.append("- ").append(method).append('\n'));
        text.append('\n').append(ratios(groups, samples)).append("## Every figure\n\n");
        text.append(
                cells("Row", "Measure", "Contender", "Median", "Range", "Rounds", "CPU ns per task", "Bytes per task"));
        text.append(rule(8));
        for (Group group : groups) {
            for (Comparison line : Comparison.of(group, samples)) {
                line.medians().forEach((contender, median) -> text.append(detail(line, contender, median, samples)));
            }
        }
        return text.toString();
    }

    /** Returns a table of ratios for each group that was measured. */
    public static String ratios(List<Group> groups, Samples samples) {
        StringBuilder text = new StringBuilder();
        if (!samples.failures().isEmpty()) {
            text.append("**Failed:** ")
                    .append(String.join(", ", samples.failures()))
                    .append("\n\n");
        }
        for (Group group : groups) {
            List<Comparison> lines = Comparison.of(group, samples);
            if (!lines.isEmpty()) {
                text.append("## ").append(group.title()).append("\n\n");
                text.append(table(lines)).append('\n').append(geometricMeans(lines));
            }
        }
        return text.toString();
    }

    private static String table(List<Comparison> lines) {
        List<Column> used = COLUMNS.stream()
                .filter(column -> lines.stream()
                        .anyMatch(line -> column.cell().apply(line).isPresent()))
                .toList();
        String headings = cells(used.stream().map(Column::heading).toArray(String[]::new));
        // Groups without the JDK's pool set Bobbin against itself in other conditions.
        boolean hasPeers = lines.stream()
                .anyMatch(line -> line.row().contender(Contender.JDK).isPresent());
        StringBuilder text = new StringBuilder(hasPeers ? headings : headings.replace("est peer", "est other"));
        text.append(rule(used.size()));
        for (Comparison line : lines) {
            text.append(cells(used.stream()
                    .map(column -> column.cell().apply(line).orElse(""))
                    .toArray(String[]::new)));
        }
        return text.toString();
    }

    /** Says nothing unless all the rows that the goal names were compared. */
    private static String geometricMeans(List<Comparison> lines) {
        List<Comparison> overhead = lines.stream()
                .filter(line -> Catalog.OVERHEAD_ROWS.contains(line.row().id()))
                .filter(line -> line.ratioToBestPeer().isPresent())
                .toList();
        if (overhead.size() < Catalog.OVERHEAD_ROWS.size()) {
            return "";
        }
        return "Geometric mean of the first seven rows: **%s** over the best peer, **%s** over the best of all, ForkJoinPool included.\n\n"
                .formatted(
                        geometricMean(overhead, Comparison::ratioToBestPeer),
                        geometricMean(overhead, Comparison::ratioToBestOfAll));
    }

    private static String geometricMean(List<Comparison> lines, Function<Comparison, Optional<Double>> ratio) {
        return Figures.ratio(Math.exp(lines.stream()
                .mapToDouble(line -> Math.log(ratio.apply(line).orElseThrow()))
                .average()
                .orElseThrow()));
    }

    private static String detail(Comparison line, String contender, double median, Samples samples) {
        Row row = line.row();
        List<Double> sorted = samples.sorted(row, contender, line.metric());
        // A single run includes its own set-up, and its threads may have ended, so its costs would mislead.
        boolean costs =
                !row.contender(contender).orElse(row.contenders().get(0)).once();
        Function<Metric, String> cost = metric -> costs
                ? samples.median(row, contender, metric).map(Figures::number).orElse("")
                : "";
        return cells(
                row.id(),
                line.metric().label(),
                contender,
                Figures.number(median),
                Figures.range(sorted),
                String.valueOf(sorted.size()),
                cost.apply(Metric.CPU),
                cost.apply(Metric.BYTES));
    }

    private static String cells(String... cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static String rule(int columns) {
        return "|---".repeat(columns) + "|\n";
    }
}
