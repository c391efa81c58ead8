package dev.bobbin.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ColdStartTest {
    @Test
    @Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aUsualPoolsPartsLoadNothingThatIsSlowInAFreshJvm() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xlog:class+load",
                        "-cp",
                        locationOf(PoolConfig.class) + File.pathSeparator + locationOf(Program.class),
                        Program.class.getName())
                .redirectErrorStream(true)
                .start();
        String log = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(log).isZero();
        assertThat(log.substring(log.indexOf(PoolConfig.class.getName())))
                .contains(FifoQueue.class.getName())
                .doesNotContain(
                        "$$Lambda", "java.util.stream", "java.util.regex", "Formatter", "BigDecimal", "ObjectMethods");
    }

    private static Path locationOf(Class<?> type) throws Exception {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    static final class Program {
        private Program() {}

        public static void main(String[] args) {
            PoolConfig config = PoolConfig.parse(Map.of("name", "fixed-1", "preset", "fixed", "core", 4, "max", 4));
            Thread thread = ThreadFactories.platform(PartSettings.of(config, PartKind.FACTORY))
                    .newThread(new Thread());
            TaskQueue queue = TaskQueues.fifo(config.queueCapacity());
            if (!queue.offer(thread) || queue.poll() == null) {
                throw new AssertionError("the queue lost its task");
            }
        }
    }
}
