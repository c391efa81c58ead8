package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Workload;
import java.io.BufferedReader;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs {@link ColdProgram} in JVMs of its own, since JMH has warmed the cell's, and reports the medians. */
public final class ColdStarts implements Workload {
    private static final int STARTS = 3;

    private final String pool;
    private final List<Path> classPath;
    private final long[] toFirst = new long[STARTS];
    private final long[] toLast = new long[STARTS];

    /** Takes the pool's name, and all that the program needs besides itself. */
    public ColdStarts(String pool, List<Path> classPath) {
        this.pool = pool;
        this.classPath = classPath;
    }

    @Override
    public long run() throws Exception {
        ProcessBuilder program = new ProcessBuilder(command()).redirectError(ProcessBuilder.Redirect.INHERIT);
        for (int i = 0; i < STARTS; i++) {
            Process process = program.start();
            try (BufferedReader output = process.inputReader(StandardCharsets.UTF_8)) {
                List<String> times =
                        output.lines().filter(line -> line.matches("\\d+")).toList();
                if (process.waitFor() != 0) {
                    throw new IllegalStateException("The cold program failed on " + pool);
                }
                toFirst[i] = Long.parseLong(times.get(0));
                toLast[i] = Long.parseLong(times.get(1));
            }
        }
        return ColdProgram.TASKS;
    }

    @Override
    public void report(Map<Metric, Double> readings) {
        readings.put(Metric.FIRST_TASK, median(toFirst) / 1e6);
        readings.put(Metric.TIME, median(toLast) / ColdProgram.TASKS);
    }

    private List<String> command() throws Exception {
        Path own = Path.of(ColdProgram.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(flag -> !flag.contains("CompileCommand"))
                .forEach(command::add);
        command.add("-cp");
        command.add(Stream.concat(Stream.of(own), classPath.stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)));
        command.add(ColdProgram.class.getName());
        command.add(pool);
        return command;
    }

    private static double median(long[] values) {
        Arrays.sort(values);
        return (double) values[STARTS / 2];
    }
}
