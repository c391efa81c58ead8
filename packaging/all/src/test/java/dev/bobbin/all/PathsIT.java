package dev.bobbin.all;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program that has this artifact and its dependencies, and nothing else, finds every stock part by name. */
class PathsIT {
    private static final List<String> STOCK_PARTS = List.of(
            "queue=array",
            "queue=linked",
            "queue=priority",
            "queue=synchronous",
            "queue=fair",
            "policy=abort",
            "policy=caller-runs",
            "policy=discard",
            "policy=discard-oldest",
            "policy=block",
            "factory=platform");

    @TempDir
    static Path folder;

    private static String libraries;

    @BeforeAll
    static void compile() throws IOException {
        try (Stream<Path> dependencies = Files.list(Path.of("target/lib"))) {
            libraries = path(Stream.concat(Stream.of(Path.of(System.getProperty("bobbin.all.jar"))), dependencies)
                    .toArray());
        }
        compile("app", "Main");
        compile("app", "Watched");
        compile("plugin", "Custom");
    }

    @Test
    void onTheClassPath() throws Exception {
        List<String> output = java(STOCK_PARTS, "-cp", path(libraries, folder.resolve("app")), "app.Main");

        assertThat(output).containsSequence(STOCK_PARTS).endsWith("named=false").hasSize(STOCK_PARTS.size() + 1);
    }

    @Test
    void onTheModulePath() throws Exception {
        List<String> output = java(STOCK_PARTS, "-p", path(libraries, folder.resolve("app")), "-m", "app/app.Main");

        assertThat(output).containsSequence(STOCK_PARTS).endsWith("named=true").hasSize(STOCK_PARTS.size() + 1);
    }

    @Test
    void aPlugInModuleNeedsOnlyToBeOnTheModulePath() throws Exception {
        String modules = path(libraries, folder.resolve("app"), folder.resolve("plugin"));

        assertThat(java(List.of("queue=custom"), "-p", modules, "-m", "app/app.Main"))
                .containsExactly("queue=custom", "named=true");
    }

    @Test
    void aPoolIsWatchedWithNoSetUpAndTheWatchingEndsWithIt() throws Exception {
        String modules = path(libraries, folder.resolve("app"));

        assertThat(java(List.of(), "-Duser.language=en", "-p", modules, "-m", "app/app.Watched"))
                .startsWith("health WARN")
                .anyMatch(line -> line.matches("INFO: Pool orders RECONFIGURED: stuckAfter .* -> 1ms"))
                .anyMatch(line -> line.startsWith("WARNING: Pool orders SATURATED"))
                .anyMatch(line -> line.matches("WARNING: Pool orders STUCK: .*app.Watched.lambda.*"))
                .noneMatch(line -> line.contains("ADDED") || line.contains("REMOVED"));
    }

    private static void compile(String module, String type) {
        String sources = "src/test/resources/" + module;
        StringWriter messages = new StringWriter();
        PrintWriter writer = new PrintWriter(messages, true);
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        writer,
                        writer,
                        "-Werror",
                        "-p",
                        libraries,
                        "-d",
                        folder.resolve(module).toString(),
                        sources + "/module-info.java",
                        sources + "/" + module + "/" + type + ".java");
        assertThat(status).as(messages.toString()).isZero();
    }

    private static List<String> java(List<String> settings, String... options) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(List.of(options));
        command.addAll(settings);
        Path output = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(60, TimeUnit.SECONDS))
                    .as("exits by itself")
                    .isTrue();
            return Files.readAllLines(output);
        } finally {
            process.destroyForcibly();
        }
    }

    private static String path(Object... entries) {
        return String.join(
                File.pathSeparator, Stream.of(entries).map(Object::toString).toList());
    }
}
