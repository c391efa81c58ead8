package dev.bobbin.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.awaitility.core.ThrowingRunnable;

/** A start script, run as a process on the JDK that runs the tests. */
final class Launch implements AutoCloseable {
    static final Path INSTALL = Path.of("target/bobbin").toAbsolutePath();
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Process process;
    private final Path out;
    private final Path err;
    private final Path temporary;
    private int questions;

    /** Starts a script in {@code folder}, which also gets its output and its temporary files. */
    Launch(Path script, Path folder, Map<String, String> environment, String... args) throws IOException {
        Path own = Files.createTempDirectory(folder, "launch");
        out = own.resolve("out");
        err = own.resolve("err");
        temporary = Files.createDirectory(own.resolve("tmp"));
        List<String> command = new ArrayList<>(List.of(args));
        command.add(0, script.toString());
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "JAVA_OPTS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("TMPDIR", temporary.toString());
        builder.environment().putAll(environment);
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
    }

    /** Starts the built distribution with {@code home} as its home. */
    static Launch start(Path home, String... args) throws IOException {
        return new Launch(
                INSTALL.resolve("bin/bobbin"), home, Map.of("BOBBIN_HOME", home.toString(), "LC_ALL", "C"), args);
    }

    /** Runs the built distribution to its end, with no input. */
    static Launch run(Path home, String... args) throws IOException, InterruptedException {
        return start(home, args).finish();
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .untilAsserted(assertion);
    }

    /** Ends the input and waits for the exit. */
    Launch finish() throws IOException, InterruptedException {
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                    .as("exited; log: %s", err())
                    .isTrue();
            return this;
        } finally {
            close();
        }
    }

    /** Types a command at the shell and returns what it printed. */
    String ask(String command) throws IOException {
        int start = out().length();
        String end = "end-of-answer-" + ++questions + "\n";
        type(command + "\necho " + end);
        eventually(() -> assertThat(out()).as("log: %s", err()).endsWith(end));
        return out().substring(start).replace(end, "");
    }

    void type(String text) throws IOException {
        process.getOutputStream().write(text.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    void awaitLog(String text) {
        eventually(() -> assertThat(err()).contains(text));
    }

    /** Waits for a pattern in the log, and returns its first group. */
    String awaitInLog(String pattern) throws IOException {
        eventually(() -> assertThat(err()).containsPattern(pattern));
        return Pattern.compile(pattern)
                .matcher(err())
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    /** Sends SIGTERM. */
    void terminate() {
        process.toHandle().destroy();
    }

    long pid() {
        return process.pid();
    }

    int status() {
        return process.exitValue();
    }

    Path temporaryFolder() {
        return temporary;
    }

    byte[] outBytes() throws IOException {
        return Files.readAllBytes(out);
    }

    String out() throws IOException {
        return new String(outBytes(), UTF_8);
    }

    String err() throws IOException {
        return new String(Files.readAllBytes(err), UTF_8);
    }

    @Override
    public void close() {
        kill();
    }

    /** Sends SIGKILL. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }
}
