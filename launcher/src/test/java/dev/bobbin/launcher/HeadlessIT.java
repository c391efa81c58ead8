package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HeadlessIT {
    @TempDir
    Path home;

    @Test
    void drainsADeployedBundlesTasksOnSigterm() throws Exception {
        SlowConsumer.writeBundle(Files.createDirectory(home.resolve("deploy")).resolve("slow.jar"));
        try (Launch bobbin = Launch.start(home, "--headless")) {
            bobbin.awaitLog("consumer started");

            bobbin.terminate();
            bobbin.awaitLog("consumer stopped");
            Files.createFile(home.resolve("finish"));

            assertThat(bobbin.finish().err().lines())
                    .filteredOn("task finished"::equals)
                    .hasSize(SlowConsumer.TASKS);
            assertThat(bobbin.err()).doesNotContain("WARNING", "ERROR");
            assertThat(bobbin.out()).isEmpty();
            assertThat(bobbin.temporaryFolder()).isEmptyDirectory();
        }
    }

    @Test
    void logsWhatADrainCouldNotRun() throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        Files.writeString(deploy.resolve("dev.bobbin.pool-default.cfg"), "core = 1\nstopTimeout = 50ms\n");
        SlowConsumer.writeBundle(deploy.resolve("slow.jar"));
        try (Launch bobbin = Launch.start(home, "--headless")) {
            bobbin.awaitLog("consumer started");

            bobbin.terminate();

            assertThat(bobbin.finish().err()).containsPattern("WARNING .*\\b" + (SlowConsumer.TASKS - 1) + "\\b");
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void opensNoNetworkSocket() throws Exception {
        try (Launch bobbin = Launch.start(home, "--headless")) {
            bobbin.awaitLog("Ready");

            List<String> open = Sh.run(home, "readlink /proc/" + bobbin.pid() + "/fd/* || true")
                    .out()
                    .lines()
                    .toList();

            assertThat(open).anyMatch(file -> file.endsWith("bobbin-launcher.jar"));
            for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
                Path sockets = Path.of("/proc/net", table);
                try (Stream<String> rows = Files.exists(sockets) ? Files.lines(sockets) : Stream.empty()) {
                    assertThat(rows.map(row -> "socket:[" + row.strip().split(" +", -1)[9] + "]"))
                            .noneMatch(open::contains);
                }
            }
        }
    }
}
