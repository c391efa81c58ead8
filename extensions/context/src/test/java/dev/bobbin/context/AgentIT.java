package dev.bobbin.context;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.jdk.BobbinThreadPoolExecutor;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.context.Context;
import java.io.File;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Under OpenTelemetry's Java agent, with every exporter off. */
class AgentIT {
    @TempDir
    Path folder;

    @Test
    void theEngineAloneKeepsATraceWhereTheJdksPoolDoes() throws Exception {
        assertThat(runApplication(true))
                .containsExactly(
                        "context: [opentelemetry]",
                        "jdk: [execute, submit, call, supplyAsync, schedule]",
                        "bobbin: [execute, submit, call, supplyAsync, schedule]",
                        "one word: [execute, submit, call, supplyAsync]",
                        "none: []");
    }

    @Test
    void anAgentThatIsSwitchedOffChangesNoDefault() throws Exception {
        assertThat(runApplication(false)).startsWith("context: []");
    }

    private List<String> runApplication(boolean enabled) throws Exception {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-javaagent:target/agent/opentelemetry-javaagent.jar",
                "-Dotel.javaagent.enabled=" + enabled,
                "-Dotel.traces.exporter=none",
                "-Dotel.metrics.exporter=none",
                "-Dotel.logs.exporter=none",
                "-cp",
                classPath(
                        TracedApplication.class,
                        PoolConfig.class,
                        Pools.class,
                        BobbinThreadPoolExecutor.class,
                        Span.class,
                        Context.class,
                        ComponentLoader.class),
                TracedApplication.class.getName());
        java.environment().keySet().removeIf(name -> name.startsWith("OTEL_"));
        Process process =
                java.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        try {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).as(Files.readString(err)).isZero();
        return Files.readAllLines(out);
    }

    private static String classPath(Class<?>... members) throws URISyntaxException {
        StringJoiner path = new StringJoiner(File.pathSeparator);
        for (Class<?> member : members) {
            URL place = member.getProtectionDomain().getCodeSource().getLocation();
            path.add(Path.of(place.toURI()).toString());
        }
        return path.toString();
    }
}
