package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Runs a shell script, for file names that Java cannot write in every locale and for the system's own tools. */
final class Sh {
    private Sh() {}

    static Launch run(Path folder, String script) throws IOException, InterruptedException {
        Path file = Files.writeString(Files.createTempFile(folder, "script", ".sh"), script);
        Launch sh = new Launch(Path.of("/bin/sh"), folder, Map.of("LC_ALL", "C"), "-e", file.toString()).finish();
        assertThat(sh.status()).as(sh.err()).isZero();
        return sh;
    }
}
