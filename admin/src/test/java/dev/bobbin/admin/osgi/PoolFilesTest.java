package dev.bobbin.admin.osgi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.admin.osgi.PoolFiles.Saved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class PoolFilesTest {
    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anEditKeepsALinkALinkAndTheFileItsPermissions() throws IOException {
        Path target = Files.writeString(folder.resolve("target"), "core=1\n");
        Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(folder.resolve("a.cfg"), target);

        assertThat(edit(link).lasting()).isTrue();

        assertThat(link).isSymbolicLink().hasContent("core=2\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target)))
                .isEqualTo("rw-r-----");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("target", "a.cfg");
    }

    @Test
    void anXmlFileIsLeftAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("a.cfg"), "<?xml version=\"1.0\"?>");

        assertThat(edit(file).lasting()).isFalse();
        assertThat(file).hasContent("<?xml version=\"1.0\"?>");
    }

    @Test
    void aFileThatHasGoneIsNotMadeAgain() {
        Saved saved = edit(folder.resolve("a.cfg"));

        assertThat(saved.lasting()).isFalse();
        assertThat(saved.message()).contains("will not last", "NoSuchFileException");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anotherConfigurationsFileIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(folder.resolve("dev.bobbin.pool-a.cfg"), "core=1\n");

        assertThat(new PoolFiles(folder, UTF_8, null)
                        .create("dev.bobbin.pool~a", Map.of("core", "2"))
                        .lasting())
                .isFalse();
        assertThat(file).hasContent("core=1\n");
    }

    private Saved edit(Path file) {
        return new PoolFiles(folder, UTF_8, null).edit(file.toFile().toURI().toString(), Edit.of(Map.of("core", "2")));
    }
}
