package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LastingChangesIT {
    @Test
    void whatTheShellChangedIsThereInTheNextProcess(@TempDir Path home) throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        Path orders = Files.writeString(deploy.resolve("dev.bobbin.pool-orders.cfg"), "# Größe\r\ncore=2\r\n");
        Files.writeString(deploy.resolve("dev.bobbin.pool-old.cfg"), "core=1\n");

        try (Launch first = Launch.start(home)) {
            first.ask("pool:set orders core=5; pool:set default core=6; pool:create 订单 core=7; pool:delete old");
            assertThat(first.finish().status()).as(first.err()).isZero();
        }

        try (Launch second = Launch.start(home)) {
            assertThat(second.ask("pool:list"))
                    .containsPattern("orders +ACTIVE +0/5")
                    .containsPattern("default +ACTIVE +0/6")
                    .containsPattern("订单 +ACTIVE +0/7")
                    .doesNotContain("old");
            second.finish();
        }
        assertThat(Files.readString(orders)).isEqualTo("# Größe\r\ncore=5\r\n");
    }

    @Test
    void poolsWhoseNamesNoFileCanHaveGetAFileEach(@TempDir Path home) throws Exception {
        assertThat(Launch.run(home, "-c", "pool:create a/b core=3").status()).isZero();
        assertThat(Launch.run(home, "-c", "pool:create a:b core=4").status()).isZero();

        assertThat(Launch.run(home, "-c", "pool:list").out())
                .containsPattern("a/b +ACTIVE +0/3")
                .containsPattern("a:b +ACTIVE +0/4");
    }

    @Test
    void deletingTheDefaultPoolsFileIsSaidNotToLast(@TempDir Path home) throws Exception {
        Launch bobbin = Launch.run(home, "-c", "pool:set default core=6; pool:delete default");

        assertThat(bobbin.out()).contains("A restart brings the pool back");
        assertThat(home.resolve("deploy")).isEmptyDirectory();
    }
}
