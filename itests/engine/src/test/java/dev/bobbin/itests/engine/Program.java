package dev.bobbin.itests.engine;

import static dev.bobbin.executor.support.Waits.PATIENCE;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.function.Executable;

/** Runs a main class in a JVM of its own. */
final class Program {
    private Program() {}

    /** Returns what the program printed, once it has ended by itself and without an error. */
    static String run(Class<?> main, List<String> options, Path scratch, String... arguments)
            throws IOException, InterruptedException {
        Path output = scratch.resolve("output.txt");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // An option that names another class path overrides this one.
        Collections.addAll(command, "-cp", System.getProperty("java.class.path"));
        Collections.addAll(
                command, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Dtest.patience=" + PATIENCE.toSeconds());
        command.addAll(options);
        command.add(main.getName());
        Collections.addAll(command, arguments);
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            boolean exited = process.waitFor(3 * PATIENCE.toSeconds(), SECONDS);
            String printed = Files.readString(output);
            assertThat(exited)
                    .as("exits by itself, after printing: %s", printed)
                    .isTrue();
            assertThat(process.exitValue()).as("%s", printed).isZero();
            return printed;
        } finally {
            process.destroyForcibly();
        }
    }

    /** For a program's main method: exits with the outcome, whatever threads are left. */
    static void exitAfter(Executable body) {
        try {
            body.execute();
        } catch (Throwable failure) {
            Heap.free();
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        }
        Runtime.getRuntime().halt(0);
    }
}
