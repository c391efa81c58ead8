package dev.bobbin.launcher;

import static dev.bobbin.launcher.Launch.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code -c} and the prompt, on a home where a launcher runs. Each process has a {@code TMPDIR} of its own. */
class ReachIT {
    /** Tells the processes apart, by printing the temporary folder of the one that runs it. */
    static final String WHERE = "(($.context bundle 0) loadClass java.lang.System) getProperty java.io.tmpdir";

    @TempDir
    static Path home;

    private static Launch launcher;

    @BeforeAll
    static void start() throws IOException {
        launcher = Launch.start(home, "--headless");
        launcher.awaitLog("Ready");
    }

    @AfterAll
    static void stopFromAClient() throws Exception {
        try (Launch idle = Launch.start(home)) {
            idle.ask("echo");

            assertThat(Launch.run(home, "-c", "stop 0").status()).isZero();

            idle.awaitLog("launcher " + launcher.pid() + " has stopped");
            assertThat(idle.finish().status()).isOne();
            assertThat(launcher.finish().err()).doesNotContain("WARNING", "ERROR", "Exception");
            assertThat(launcher.out()).isEmpty();
            assertThat(foldersOf(launcher, home)).isEmpty();
        } finally {
            launcher.close();
        }
    }

    @Test
    void commandsRunInTheLauncherAndTheirResultsComeBack() throws Exception {
        Launch client = Launch.run(home, "-c", WHERE + "; echo first; pool:config absent; echo never");

        assertThat(client.out()).startsWith(launcher.temporaryFolder() + "\n").hasLineCount(2);
        assertThat(client.err()).startsWith("bobbin: ").contains("absent");
        assertThat(client.status()).isOne();
        assertThat(client.temporaryFolder()).isEmptyDirectory();
    }

    @Test
    void thePromptReachesItTooAndLeavesItRunning() throws Exception {
        try (Launch prompt = Launch.start(home)) {
            assertThat(prompt.ask("pool:create 订单 core=3; pool:config 订单")).contains("name=订单");
            assertThat(prompt.finish().status()).isZero();
        }
        launcher.awaitLog("订单");
    }

    @Test
    void aCommandHasTheClientsDirectoryAndTakesItsInputOnlyIfItReads() throws Exception {
        Launch sh = Sh.run(home, """
                mkdir elsewhere; cd elsewhere; ln -s .. link
                bobbin() { '%s/bin/bobbin' --home link "$@"; }
                echo unread | { bobbin -c 'echo saved > file'; cat; }
                cat file
                seq 100000 | bobbin -c 'grep 99999'
                """.formatted(Launch.INSTALL));

        assertThat(sh.out().lines()).startsWith("unread", "saved", "99999");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void topRedrawsAClientsTerminal() throws Exception {
        String client = "'" + Launch.INSTALL + "/bin/bobbin' --home . -c pool:top";
        try (Launch terminal = new Launch(Path.of("script"), home, Map.of(), "-qec", client, "/dev/null")) {
            eventually(() -> assertThat(terminal.out()).contains("default", "Press Enter to stop."));

            terminal.type("\n");

            assertThat(terminal.finish().status()).isZero();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aClientThatGoesAwayEndsItsCommandsAndNotTheLauncher() throws Exception {
        try (Launch client = Launch.start(home, "-c", "pool:top 100000; pool:create orphan")) {
            eventually(() -> assertThat(client.out()).contains("default"));
            assertThat(threadsOf(launcher)).contains("bobbin-shell");
        }

        eventually(() -> assertThat(threadsOf(launcher)).doesNotContain("bobbin-shell", "bobbin-shell-cl"));
        assertThat(Launch.run(home, "-c", "pool:list").out())
                .contains("default")
                .doesNotContain("orphan");
    }

    @Test
    void anOptionThatTheLauncherLacksIsRefused() throws Exception {
        Launch client = Launch.run(home, "--with", "health", "-c", "pool:list");

        assertThat(client.err()).contains("launcher " + launcher.pid() + " already runs", "without --with health");
        assertThat(client.status()).isEqualTo(2);
    }

    @Test
    void onlyItsUserCanOpenTheSocket() throws IOException {
        List<Path> sockets = foldersOf(launcher, home).stream()
                .map(folder -> folder.resolve("socket"))
                .filter(Files::exists)
                .toList();

        assertThat(sockets).isNotEmpty().allSatisfy(socket -> {
            assertThat(permissions(socket)).isEqualTo("rw-------");
            assertThat(permissions(socket.getParent())).isEqualTo("rwx------");
        });
    }

    static List<Path> foldersOf(Launch launcher, Path home) {
        return RunFolder.allIn(List.of(home, Path.of("/tmp"), launcher.temporaryFolder())).stream()
                .filter(folder -> folder.pid() == launcher.pid())
                .map(RunFolder::path)
                .toList();
    }

    private static String permissions(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    /** Linux keeps the first 15 characters of each name. */
    private static List<String> threadsOf(Launch launch) throws Exception {
        return Sh.run(home, "cat /proc/" + launch.pid() + "/task/*/comm || true")
                .out()
                .lines()
                .toList();
    }
}
