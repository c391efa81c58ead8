package dev.bobbin.itests.spring;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs {@link TimedApplication} with and without the starter, in turn and in fresh JVMs, and prints a table. */
public final class Comparison {
    private static final int FORKS = 3;

    private Comparison() {}

    /** Takes the milliseconds for which each row warms up, and then for which it is measured; 700 if none is given. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        String millis = arguments.length > 0 ? arguments[0] : "700";
        Map<String, List<Long>> boot = new LinkedHashMap<>();
        Map<String, List<Long>> bobbin = new LinkedHashMap<>();
        for (int i = 0; i < FORKS; i++) {
            fork(millis, "dev.bobbin.spring.BobbinAutoConfiguration", boot);
            fork(millis, "", bobbin);
        }
        System.out.println("| Nanoseconds a task | Boot's executor | The starter |\n|---|---|---|");
        boot.forEach((row, times) -> System.out.printf(
                "| %s | %s | %s |%n", row, summary(times), summary(bobbin.getOrDefault(row, List.of()))));
    }

    private static void fork(String millis, String excluded, Map<String, List<Long>> times)
            throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xms512m",
                        "-Xmx512m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        TimedApplication.class.getName(),
                        millis,
                        "--spring.autoconfigure.exclude=" + excluded)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader output = process.inputReader()) {
            output.lines()
                    .map(line -> line.split("\t", 2))
                    .forEach(row -> times.computeIfAbsent(row[0], name -> new ArrayList<>())
                            .add(Long.parseLong(row[1])));
        }
        if (process.waitFor() != 0) {
            throw new IOException("The timed application failed");
        }
    }

    private static String summary(List<Long> times) {
        List<Long> sorted = times.stream().sorted().toList();
        return String.format("%,d (%,d to %,d)", sorted.get(FORKS / 2), sorted.get(0), sorted.get(FORKS - 1));
    }
}
