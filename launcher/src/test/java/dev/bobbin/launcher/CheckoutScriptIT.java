package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The checkout's {@code ./bobbin}, in a miniature checkout whose {@code mvn} only records its calls. */
class CheckoutScriptIT {
    @TempDir
    Path folder;

    @BeforeEach
    void makeCheckout() throws Exception {
        Sh.run(folder, """
                mkdir -p tools 'a checkout/api/src/main' 'a checkout/api/src/test'
                cp '%s' 'a checkout'
                touch 'a checkout/api/src/main/A.java'
                cat > tools/mvn <<'END'
                #!/bin/sh
                echo build | tee -a ../builds
                while [ -e ../hold ]; do sleep 0.01; done
                [ ! -e ../fail ] || exit 1
                mkdir -p launcher/target/bobbin/bin
                cp ../start launcher/target/bobbin/bin/bobbin
                touch launcher/target/bobbin-1.tar.gz
                END
                cat > start <<'END'
                #!/bin/sh
                echo "$# $1 $BOBBIN_HOME"
                END
                chmod +x tools/mvn start
                """.formatted(Path.of("../bobbin").toAbsolutePath()));
    }

    @Test
    void buildsWhenNothingIsBuiltAndKeepsStandardOutputClean() throws Exception {
        Launch bobbin = start().finish();

        assertThat(bobbin.out()).isEqualTo("1 two words " + folder.toRealPath().resolve("a checkout") + "\n");
        assertThat(builds()).isOne();
    }

    @Test
    void doesNotBuildAgainForAChangedTest() throws Exception {
        buildThen("touch api/src/test/ATest.java");

        assertThat(start().finish().status()).isZero();
        assertThat(builds()).isOne();
    }

    @Test
    void buildsAgainForAChangedSource() throws Exception {
        buildThen("echo changed > api/src/main/A.java");

        start().finish();

        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void doesNotRunAStaleDistributionWhenTheBuildFails() throws Exception {
        buildThen("rm api/src/main/A.java; touch ../fail");

        Launch bobbin = start().finish();

        assertThat(bobbin.out()).isEmpty();
        assertThat(bobbin.status()).isOne();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void ofTwoLaunchersStartedTogetherOneBuilds() throws Exception {
        Path hold = Files.createFile(folder.resolve("hold"));
        try (Launch first = start()) {
            first.awaitLog("build\n");
            try (Launch second = start()) {
                second.awaitLog("waiting");
                Files.delete(hold);

                assertThat(first.finish().status()).isZero();
                assertThat(second.finish().status()).isZero();
            }
        }
        assertThat(builds()).isOne();
    }

    /** Dates the build back, so that the change is newer whatever the file system's resolution. */
    private void buildThen(String change) throws Exception {
        start().finish();
        Sh.run(folder, "cd 'a checkout'; find . -exec touch -t 202001010000 {} +; " + change);
    }

    private Launch start() throws IOException {
        Map<String, String> environment = Map.of("PATH", folder.resolve("tools") + ":" + System.getenv("PATH"));
        return new Launch(folder.resolve("a checkout/bobbin"), folder, environment, "two words");
    }

    private int builds() throws IOException {
        return Files.readAllLines(folder.resolve("builds")).size();
    }
}
