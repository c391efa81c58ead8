package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
    @TempDir
    Path home;

    @Test
    void printsTheResultOfEachCommandAndNothingElse() throws Exception {
        Launch bobbin = Launch.run(home, "-c", "echo 'a;b'; lb; pool:config default | grep name=");

        assertThat(bobbin.out()).startsWith("a;b\n").contains("Bobbin Runtime", "name=default");
        assertThat(bobbin.out()).doesNotContain("Installed", "Resolved");
        assertThat(bobbin.err()).isEmpty();
        assertThat(bobbin.status()).isZero();
    }

    @Test
    void stopsAtAFailingCommandWithStatusOne() throws Exception {
        Launch bobbin = Launch.run(home, "-c", "echo first; pool:config absent; echo second");

        assertThat(bobbin.out()).isEqualTo("first\n");
        assertThat(bobbin.err()).startsWith("bobbin: ").contains("absent");
        assertThat(bobbin.status()).isOne();
    }

    @Test
    void runsCommandsOnlyOnceTheDeployedFilesAreApplied() throws Exception {
        Path deploy = Files.createDirectories(home.resolve("a home, with a comma/deploy"));
        Files.writeString(deploy.resolve("dev.bobbin.pool-orders.cfg"), "core = 3\n");
        Files.writeString(deploy.resolve("dev.bobbin.pool-default.cfg"), "core = 7\n");

        Launch bobbin =
                Launch.run(home, "--home", "a home, with a comma", "-c", "pool:config orders; pool:config default");

        assertThat(bobbin.out().lines()).containsSubsequence("core=3", "name=orders", "core=7", "name=default");
        assertThat(bobbin.err()).isEmpty();
    }

    @Test
    void theSuppliedDefaultPoolGivesWayToAFileThatTakesItsName() throws Exception {
        Sh.run(home, "mkdir deploy; printf 'name=default\\ncore=7' > deploy/dev.bobbin.pool-main.cfg");

        Launch bobbin = Launch.run(home, "-c", "pool:list; pool:config default");

        assertThat(bobbin.out()).contains("core=7").doesNotContain("INVALID");
    }

    @Test
    void readsUtf8FilesFileNamesAndInputInAnAsciiLocale() throws Exception {
        Sh.run(home, "mkdir deploy; printf '\\357\\273\\277factory.prefix=工人\\r\\n' > deploy/dev.bobbin.pool-订单.cfg");

        try (Launch bobbin = Launch.start(home)) {
            assertThat(bobbin.ask("pool:config 订单").lines()).contains("name=订单", "factory.prefix=工人");
        }
    }

    @Test
    void aChangeMadeInTheShellLastsAcrossARestart() throws Exception {
        Launch.run(home, "-c", "pool:create orders core=3; pool:set default core=5");

        Launch restarted = Launch.run(home, "-c", "pool:config orders; pool:config default");

        assertThat(restarted.out().lines()).containsSubsequence("core=3", "core=5");
    }

    @Test
    void aLauncherWithAPromptTakesClientsAndLeavesNothingBehind() throws Exception {
        List<String> installed = snapshot(Launch.INSTALL);
        try (Launch first = Launch.start(home)) {
            assertThat(first.ask("pool:list")).contains("default", "ACTIVE");
            assertThat(Launch.run(home, "-c", "pool:list").out()).contains("default", "ACTIVE");

            assertThat(first.finish().status()).isZero();
            assertThat(ReachIT.foldersOf(first, home)).isEmpty();
            assertThat(first.temporaryFolder()).isEmptyDirectory();
        }
        assertThat(snapshot(Launch.INSTALL)).isEqualTo(installed);
    }

    @Test
    void namesTheArgumentThatIsWrong() throws Exception {
        Launch bobbin = Launch.run(home, "--headles");

        assertThat(bobbin.err()).isEqualTo("bobbin: unknown argument '--headles' (see bobbin --help)\n");
        assertThat(bobbin.status()).isEqualTo(2);
    }

    @Test
    void refusesAHomeThatIsAFile() throws Exception {
        Path file = Files.createFile(home.resolve("file"));

        Launch bobbin = Launch.run(home, "--home", file.toString());

        assertThat(bobbin.err()).isEqualTo("bobbin: " + file + " is not a folder\n");
        assertThat(bobbin.status()).isOne();
    }

    @Test
    void refusesAnOptionalFolderThatIsNotThere() throws Exception {
        Launch bobbin = Launch.run(home, "--with", "../bundles");

        assertThat(bobbin.err()).hasLineCount(1).contains("no optional folder '../bundles'");
        assertThat(bobbin.status()).isOne();
    }

    private static List<String> snapshot(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.map(path -> path + " " + path.toFile().lastModified())
                    .sorted()
                    .toList();
        }
    }
}
