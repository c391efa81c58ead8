package dev.bobbin.admin.osgi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.bobbin.admin.osgi.PoolFile.Saved;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PoolFilesTest {
    @TempDir
    Path folder;

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anEditKeepsALinkALinkAndTheFileItsPermissions() throws Exception {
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
    void anXmlFileIsLeftAlone() throws Exception {
        Path file = Files.writeString(folder.resolve("a.cfg"), "<?xml version=\"1.0\"?>");

        assertThat(edit(file).lasting()).isFalse();
        assertThat(file).hasContent("<?xml version=\"1.0\"?>");
    }

    @Test
    void aFileThatHasGoneIsNotMadeAgain() throws Exception {
        Saved saved = edit(folder.resolve("a.cfg"));

        assertThat(saved.lasting()).isFalse();
        assertThat(saved.message()).contains("will not last", "NoSuchFileException");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anotherConfigurationsFileIsNeverOverwritten() throws Exception {
        Path file = Files.writeString(folder.resolve("dev.bobbin.pool-a.cfg"), "core=1\n");

        try (PoolFile opened = files().openNew("dev.bobbin.pool~a")) {
            assertThat(opened.save(Edit.of(Map.of("core", "2"))).lasting()).isFalse();
        }
        assertThat(file).hasContent("core=1\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 7, 11})
    void aFileThatIsOverwrittenOnAFullDiskStaysAsItWas(int room) throws Exception {
        Path file = Files.writeString(folder.resolve("a.cfg"), "core=1\n");

        try (RandomAccessFile full = new RandomAccessFile(file.toFile(), "rw") {
            @Override
            public void write(byte[] bytes) throws IOException {
                write(bytes, 0, bytes.length);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                int fits = (int) Math.max(0, Math.min(length, room - getFilePointer()));
                super.write(bytes, offset, fits);
                if (fits < length) {
                    throw new IOException("No space left on device");
                }
            }
        }) {
            assertThatIOException().isThrownBy(() -> LockedFile.overwrite(full, "policy=block\n".getBytes(UTF_8)));
        }

        assertThat(Files.readString(file)).isEqualTo("core=1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "max=2", "policy=caller-runs\n"})
    void aFileThatIsOverwrittenHoldsNothingElse(String content) throws Exception {
        Path file = Files.writeString(folder.resolve("a.cfg"), "core=1\n");

        try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw")) {
            LockedFile.overwrite(open, content.getBytes(UTF_8));
        }

        assertThat(Files.readString(file)).isEqualTo(content);
    }

    private PoolFiles files() {
        return new PoolFiles(folder, new FileInstall(property -> null, Optional::empty), null);
    }

    private Saved edit(Path file) throws InterruptedException {
        try (PoolFile opened = files().open(file.toFile().toURI().toString())) {
            return opened.save(Edit.of(Map.of("core", "2")));
        }
    }
}
