package dev.bobbin.itests.queues;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FullHeapTest {
    private static final List<String> QUEUES = List.of(
            "plain:linked",
            "plain:array",
            "plain:stealing",
            "plain:priority",
            "ranked:priority",
            "mixed:priority",
            "plain:fair",
            "mixed:fair",
            "plain:adapted-array",
            "plain:adapted-linked",
            "plain:adapted-transfer",
            "ranked:adapted-priority");

    @Test
    void noQueueLosesATaskAndEachCanBeDrained(@TempDir Path folder) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx8m",
                "-XX:+UseSerialGC",
                "-XX:-UseTLAB",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                FullHeap.class.getName()));
        command.addAll(QUEUES);
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(8, TimeUnit.MINUTES)).as("ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(Files.readString(output))
                .contains(
                        QUEUES.stream().map(queue -> queue + " kept every task").toList());
    }
}
