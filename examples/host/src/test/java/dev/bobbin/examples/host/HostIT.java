package dev.bobbin.examples.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostIT {
    @Test
    void theHostAndTheConsumerBundleRunTasksOnTheLeastSetOfBundles(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process host = new ProcessBuilder(
                        System.getProperty("java.home") + "/bin/java",
                        "-cp",
                        "target/classes" + File.pathSeparator + "target/lib/*",
                        Host.class.getName(),
                        "target/bundles",
                        folder.toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(host.waitFor(60, TimeUnit.SECONDS)).as("exits by itself").isTrue();
            assertThat(Files.readString(output)).contains("Hello from orders-", "Order shipped by orders-");
            assertThat(host.exitValue()).isZero();
        } finally {
            host.destroyForcibly();
        }
    }
}
