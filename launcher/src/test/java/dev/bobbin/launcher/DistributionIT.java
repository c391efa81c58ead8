package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DistributionIT {
    @Test
    void theRuntimeWithTheEngineAndEveryStockPartIsUnder400Kilobytes() {
        List<File> ours = Stream.of(Launch.INSTALL.resolve("bundles").toFile().listFiles())
                .filter(jar -> jar.getName().matches("bobbin-(api|impl-executor|runtime|queue|policies|factories)-.*"))
                .toList();

        assertThat(ours).hasSize(10);
        assertThat(ours.stream().mapToLong(File::length).sum()).isLessThan(400_000);
    }
}
