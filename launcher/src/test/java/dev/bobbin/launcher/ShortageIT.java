package dev.bobbin.launcher;

import static dev.bobbin.launcher.Launch.eventually;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Launchers that are short of threads, memory or time, or that share a home. */
@EnabledOnOs(OS.LINUX)
@EnabledIfSystemProperty(named = "shortage", matches = "true", disabledReason = "needs the profile 'shortage'")
class ShortageIT {
    private static final String FILE = "dev.bobbin.pool-default.cfg";

    @TempDir
    Path home;

    private Path file;

    @BeforeEach
    void writePoolFile() throws IOException {
        file = Files.createDirectory(home.resolve("deploy")).resolve(FILE);
        save("core=1\n");
    }

    @Test
    void anEditMadeWhileNoThreadCanStartIsAppliedOnceOneCanAndSoAreLaterOnes() throws Exception {
        try (Launch bobbin = start("", "-Xss256m -Xlog:os+thread=warning:stderr")) {
            eventually(() -> assertThat(Sh.run(home, "cat /proc/" + bobbin.pid() + "/task/*/comm || true")
                            .out())
                    .doesNotContain("bobbin-runtime"));
            // There is address space left for all else, but not for another stack.
            String pages = Files.readString(Path.of("/proc/" + bobbin.pid() + "/statm"))
                    .split(" ", 2)[0];
            long pageSize =
                    Long.parseLong(Sh.run(home, "getconf PAGESIZE").out().strip());
            limit(bobbin, "--as=" + (Long.parseLong(pages) * pageSize + (128 << 20)) + ":");

            save("core=2\nqueue=array\n");
            bobbin.awaitLog("Failed to start");
            limit(bobbin, "--as=unlimited:");

            awaitSetting(bobbin, "queue=array");
            save("core=3\n");
            awaitSetting(bobbin, "core=3");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"full-heap", "dead-watcher"})
    void editsAndTheirLogLinesGoOnAfter(String trouble) throws Exception {
        try (Launch bobbin = start(trouble, "-Xmx48m")) {
            makeTrouble(bobbin);

            save("core=2\nqueue=array\n");

            awaitSetting(bobbin, "queue=array");
            save("core=many\n");
            bobbin.awaitLog("core=many");
        }
    }

    @Test
    void tasksDroppedAtSigtermAreLogged() throws Exception {
        save("core=1\nqueue.capacity=unbounded\nstopTimeout=1s\n");
        try (Launch bobbin = start("flood", "")) {
            makeTrouble(bobbin);

            bobbin.terminate();

            assertThat(bobbin.finish().err())
                    .containsPattern("WARNING .*default.*\\b" + (Troublemaker.TASKS - 1) + "\\b");
        }
    }

    @Test
    void twoLaunchersThatEditOneFileLoseNothing() throws Exception {
        int rounds = 40;
        save("# Untouched\ncore=1\nstuckAfter=7s\n");
        try (Launch one = start("", "");
                Launch other = start("", "")) {
            for (int round = 1; round <= rounds; round++) {
                one.type("pool:set default owner.a" + round + ".maxQueued=1\n");
                other.type("pool:set default owner.b" + round + ".maxQueued=1\n");
            }
            one.type("echo finished\n");
            other.type("echo finished\n");

            long start = System.nanoTime();
            while (!one.out().contains("finished") || !other.out().contains("finished")) {
                assertThat(Files.readString(file))
                        .startsWith("# Untouched\ncore=1\nstuckAfter=7s\n")
                        .endsWith("\n");
                assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofMinutes(2));
                Thread.yield();
            }

            assertThat(Files.readAllLines(file))
                    .filteredOn(line -> line.startsWith("owner."))
                    .hasSize(2 * rounds);
            assertThat(file.getParent().toFile().list()).containsExactly(FILE);
            awaitSetting(one, "owner.b" + rounds + ".maxQueued=1");
            awaitSetting(other, "owner.a" + rounds + ".maxQueued=1");
        }
    }

    @Test
    void aFileThatFileInstallCannotReadIsListedFromTheStart() throws Exception {
        Files.writeString(file.resolveSibling("dev.bobbin.pool-orders.cfg"), "core=${core}\n");

        assertThat(Launch.run(home, "-c", "pool:list").out()).contains("orders", "INVALID", "recursive");
    }

    private Launch start(String trouble, String javaOptions) throws IOException {
        Launch bobbin = new Launch(
                Launch.INSTALL.resolve("bin/bobbin"),
                home,
                Map.of("BOBBIN_HOME", home.toString(), "TROUBLE", trouble, "JAVA_OPTS", javaOptions));
        awaitSetting(bobbin, "core=1");
        return bobbin;
    }

    private void makeTrouble(Launch bobbin) throws IOException {
        Path jar = home.resolve("trouble.jar");
        new TestBundle("trouble", "org.osgi.framework")
                .activator(Troublemaker.class)
                .writeTo(jar);
        bobbin.type("start " + jar.toUri() + "\n");
        bobbin.awaitLog("trouble made");
    }

    private void limit(Launch bobbin, String limit) throws Exception {
        Sh.run(home, "prlimit --pid " + bobbin.pid() + " " + limit);
    }

    private void save(String text) throws IOException {
        Files.move(Files.writeString(home.resolve("draft"), text), file, ATOMIC_MOVE);
    }

    private static void awaitSetting(Launch bobbin, String setting) {
        eventually(() -> assertThat(bobbin.ask("pool:config default").lines()).contains(setting));
    }
}
