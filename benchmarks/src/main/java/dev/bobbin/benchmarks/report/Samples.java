package dev.bobbin.benchmarks.report;

import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Every figure of every round. They go to a file as they come, so an interrupted run loses none. */
public final class Samples {
    private static final String FAILED = "FAILED";

    private record Key(String row, String contender, String metric) {}

    private final Path file;
    private final Map<Key, List<Double>> values = new LinkedHashMap<>();
    private final Set<String> methods = new LinkedHashSet<>();

    private Samples(Path file) {
        this.file = file;
    }

    /** Starts a file of samples, or carries on with one. */
    public static Samples open(Path file, boolean append) throws IOException {
        Samples samples = new Samples(file);
        if (append && Files.exists(file)) {
            Files.readAllLines(file).forEach(samples::take);
        } else {
            Files.writeString(file, "");
        }
        return samples;
    }

    /** Adds one round of a cell, with a description of how it was measured. */
    public void add(String row, String contender, Map<Metric, Double> figures, String method) throws IOException {
        for (Map.Entry<Metric, Double> figure : figures.entrySet()) {
            write(row, contender, figure.getKey().name(), figure.getValue().toString(), method);
        }
    }

    /** Notes that a round of a cell gave no figures. */
    public void addFailure(String row, String contender, String method) throws IOException {
        write(row, contender, FAILED, "1", method);
    }

    /** Returns a cell's figures over the rounds, lowest first. */
    List<Double> sorted(Row row, String contender, Metric metric) {
        return values.getOrDefault(new Key(row.id(), contender, metric.name()), List.of()).stream()
                .sorted()
                .toList();
    }

    Optional<Double> median(Row row, String contender, Metric metric) {
        List<Double> sorted = sorted(row, contender, metric);
        int count = sorted.size();
        return count == 0 ? Optional.empty() : Optional.of((sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2);
    }

    List<String> failures() {
        return values.keySet().stream()
                .filter(key -> key.metric().equals(FAILED))
                .map(key -> key.row() + " on " + key.contender())
                .toList();
    }

    Set<String> methods() {
        return methods;
    }

    private void write(String... fields) throws IOException {
        String line = String.join("\t", fields);
        Files.writeString(file, line + "\n", StandardOpenOption.APPEND);
        take(line);
    }

    private void take(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length != 5) {
            throw new IllegalArgumentException(file + " has a line that is not a sample: " + line);
        }
        values.computeIfAbsent(new Key(fields[0], fields[1], fields[2]), key -> new ArrayList<>())
                .add(Double.valueOf(fields[3]));
        methods.add(fields[4]);
    }
}
