package dev.bobbin.launcher;

import static dev.bobbin.launcher.ReachIT.WHERE;
import static dev.bobbin.launcher.ReachIT.foldersOf;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which launcher a client finds. */
class DiscoveryIT {
    @TempDir
    Path folder;

    @Test
    void ofSeveralItAsksWhichAndAKilledOneIsPassedOverAndCleared() throws Exception {
        try (Launch first = Launch.start(folder, "--headless");
                Launch second = Launch.start(folder, "--headless")) {
            first.awaitLog("Ready");
            second.awaitLog("Ready");

            Launch unsure = Launch.run(folder, "-c", WHERE);
            assertThat(unsure.err()).contains("2 launchers run on", "--pid", first.pid() + " ", second.pid() + " ");
            assertThat(unsure.status()).isEqualTo(2);
            assertThat(Launch.run(folder, "--pid", "" + second.pid(), "-c", WHERE)
                            .out())
                    .isEqualTo(second.temporaryFolder() + "\n");

            second.kill();
            assertThat(Launch.run(folder, "-c", WHERE).out()).isEqualTo(first.temporaryFolder() + "\n");
            Launch late = Launch.run(folder, "--pid", "" + second.pid(), "-c", WHERE);
            assertThat(late.err()).contains("no launcher with the process id", first.pid() + " ");
            assertThat(late.status()).isOne();

            first.kill();
            Launch next = Launch.run(folder, "-c", WHERE);
            assertThat(next.out()).isEqualTo(next.temporaryFolder() + "\n");
            assertThat(foldersOf(first, folder)).isEmpty();
            assertThat(foldersOf(second, folder)).isEmpty();
        }
    }

    @Test
    void findsOneWhoseHomeIsReadOnlyTooLongForASocketAndASwappedLink() throws Exception {
        Path deep = Files.createDirectories(folder.resolve("long".repeat(40)));
        Sh.run(deep, "mkdir -p v1/deploy v2/deploy; chmod a-w v1 v2; ln -s v1 current");
        try (Launch launcher = Launch.start(deep, "--headless", "--home", "current")) {
            launcher.awaitLog("Ready");
            Sh.run(deep, "ln -sfn v2 current");

            assertThat(Launch.run(deep, "--home", "current", "-c", WHERE).out())
                    .isEqualTo(launcher.temporaryFolder() + "\n");

            launcher.terminate();
            assertThat(launcher.finish().err()).doesNotContain("WARNING");
        }
    }
}
