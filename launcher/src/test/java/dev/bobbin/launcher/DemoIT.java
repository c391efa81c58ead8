package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    private static final String SHA_256_OF_ABC = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

    @TempDir
    Path home;

    @Test
    @EnabledOnOs(OS.LINUX)
    void printsExactlyWhatSha256sumPrints() throws Exception {
        Sh.run(home, """
                mkdir -p 'my files/sub/dir' && cd 'my files'
                for i in $(seq 500); do echo $i > sub/dir/$i; done
                touch empty .hidden ' spaces ' 'a+b%20c?#' 'back\\slash' 订单 ./-dash '*star'
                touch "$(printf 'new\\nline')" "$(printf 'latin\\351')" "$(printf 'return\\rx')"
                head -c 3000000 /dev/urandom > large
                ln -s large link; ln -s .. sub/loop; ln -s nowhere broken; mkfifo fifo
                """);

        Launch demo = Launch.run(home, "demo", "./my files");

        Launch reference = Sh.run(home, "find './my files' -type f -print0 | sort -z | xargs -0 sha256sum");
        assertThat(demo.outBytes()).isEqualTo(reference.outBytes());
        assertThat(demo.err()).endsWith("Ledger: accepted 512, run 512, lost 0, run twice 0\n");
        assertThat(demo.status()).isZero();
    }

    @Test
    void everySwapCarriesTasksAcrossEvenOnATinyFolder() throws Exception {
        Files.writeString(Files.createDirectory(home.resolve("tiny")).resolve("one"), "abc");

        Launch demo = Launch.run(home, "demo", "tiny/");

        assertThat(demo.out()).isEqualTo(SHA_256_OF_ABC + "  tiny/one\n");
        List<String> swaps =
                demo.err().lines().filter(line -> line.contains("Swap")).toList();
        assertThat(swaps).hasSize(4).allMatch(line -> line.startsWith("[0/1]"));
        assertThat(swaps.get(2)).contains("stopped bundle", "DEGRADED");
        assertThat(home.resolve("deploy")).doesNotExist();
    }

    @Test
    void aMissingFolderIsAOneLineError() throws Exception {
        Launch demo = Launch.run(home, "demo", "absent");

        assertThat(demo.err()).isEqualTo("bobbin: absent: no such file or folder\n");
        assertThat(demo.out()).isEmpty();
        assertThat(demo.status()).isOne();
    }

    @Test
    void anUnreadableFileIsAOneLineErrorAndTheRestAreHashed() throws Exception {
        Path folder = Files.createDirectory(home.resolve("files"));
        Files.writeString(folder.resolve("open"), "abc");
        Path secret = Files.setPosixFilePermissions(Files.createFile(folder.resolve("secret")), Set.of());
        assumeFalse(Files.isReadable(secret), "root can read every file");

        Launch demo = Launch.run(home, "demo", "files");

        assertThat(demo.err().lines()).containsOnlyOnce("bobbin: files/secret: permission denied");
        assertThat(demo.out()).isEqualTo(SHA_256_OF_ABC + "  files/open\n");
        assertThat(demo.status()).isOne();
    }

    @Test
    void runsFromTheArchiveUnpackedInAPathWithSpacesWithoutStrayWarnings() throws Exception {
        Sh.run(
                home,
                "mkdir 'my programs'; tar -xzf '" + Launch.INSTALL
                        + "'-*.tar.gz -C 'my programs'; ln -s 'my programs'/bobbin-*/bin/bobbin link");

        Launch demo = new Launch(home.resolve("link"), home, Map.of(), "demo").finish();

        assertThat(demo.out()).contains("  " + System.getProperty("java.home") + "/release\n");
        assertThat(demo.err().lines()).allMatch(line -> line.matches("(Hashing|\\[\\d+/\\d+]|Ledger:) .*"));
        assertThat(demo.status()).isZero();
    }
}
