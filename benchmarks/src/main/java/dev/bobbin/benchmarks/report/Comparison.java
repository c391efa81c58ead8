package dev.bobbin.benchmarks.report;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One line of a table: the medians of one metric in one row.
 *
 * @param row the row
 * @param metric the metric
 * @param medians by contender, for those that were measured
 * @param samples every round's figures
 */
record Comparison(Row row, Metric metric, Map<String, Double> medians, Samples samples) {
    private static final Set<String> FORK_JOIN = Set.of(Contender.FORK_JOIN, Contender.FORK_JOIN_ASYNC);

    /** Returns the group's lines that have any figure. */
    static List<Comparison> of(Group group, Samples samples) {
        return group.rows().stream()
                .flatMap(row -> row.metrics().stream().map(metric -> of(row, metric, samples)))
                .filter(line -> !line.medians.isEmpty())
                .toList();
    }

    private static Comparison of(Row row, Metric metric, Samples samples) {
        Map<String, Double> medians = new LinkedHashMap<>();
        for (Contender contender : row.contenders()) {
            String name = contender.name();
            if (name.equals(Contender.BOBBIN) || !metric.standsAlone()) {
                samples.median(row, name, metric).ifPresent(median -> medians.put(name, median));
            }
        }
        samples.median(row, Contender.BEFORE, metric).ifPresent(median -> medians.put(Contender.BEFORE, median));
        return new Comparison(row, metric, medians, samples);
    }

    /** Returns the median, with the range if there were several rounds. */
    Optional<String> withRange(String contender) {
        List<Double> sorted = samples.sorted(row, contender, metric);
        return figure(contender)
                .map(median -> Figures.number(median) + (sorted.size() > 1 ? " (" + Figures.range(sorted) + ")" : ""));
    }

    Optional<Double> figure(String contender) {
        return Optional.ofNullable(medians.get(contender));
    }

    /** Returns how many times Bobbin's figure goes into the contender's: above 1, Bobbin is ahead. */
    Optional<Double> ratio(String contender) {
        return figure(contender).flatMap(theirs -> figure(Contender.BOBBIN).map(ours -> theirs / ours));
    }

    /** Returns the contender with the lowest figure, the JDK's pool included and ForkJoinPool not. */
    Optional<String> bestPeer() {
        return best(name -> !name.startsWith(Contender.BOBBIN)
                && !name.equals(Contender.BEFORE)
                && !name.equals(Contender.NO_POOL)
                && !FORK_JOIN.contains(name));
    }

    /** Returns the better of ForkJoinPool's modes. */
    Optional<String> bestForkJoin() {
        return best(FORK_JOIN::contains);
    }

    private Optional<String> best(Predicate<String> among) {
        return medians.entrySet().stream()
                .filter(entry -> among.test(entry.getKey()))
                .min(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey);
    }

    Optional<Double> ratioToBestPeer() {
        return bestPeer().flatMap(this::ratio);
    }

    Optional<Double> ratioToBestOfAll() {
        return Stream.concat(ratioToBestPeer().stream(), bestForkJoin().flatMap(this::ratio).stream())
                .min(Double::compare);
    }
}
