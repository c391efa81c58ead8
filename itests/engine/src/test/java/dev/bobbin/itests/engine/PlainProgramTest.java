package dev.bobbin.itests.engine;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Pools;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program with nothing on its class path but the API and the engine, which never shuts its pool down. */
class PlainProgramTest {
    @TempDir
    Path scratch;

    static final class Forgetful {
        private Forgetful() {}

        public static void main(String[] arguments) {
            ManagedPool pool = Pools.fixed(2);
            pool.reconfigure(pool.config().with(Map.of("coreTimeout", "true", "keepAlive", "10ms")));
            pool.execute(() -> System.out.println("task"));
            pool.schedule(() -> System.out.println("timer"), 200, MILLISECONDS);
            for (ManagedPool other : List.of(Pools.single(), Pools.cached(), Pools.scheduled(1))) {
                other.execute(() -> System.out.println("shortcut"));
                other.close();
            }
        }
    }

    @Test
    void withCoreTimeoutItExitsByItselfOnceItsLastTimerHasFired() throws Exception {
        List<String> classPath = List.of(homeOf(Forgetful.class), homeOf(ManagedPool.class), homeOf(Pools.class));
        assertThat(Program.run(Forgetful.class, List.of("-cp", String.join(File.pathSeparator, classPath)), scratch)
                        .lines())
                .containsExactlyInAnyOrder("task", "timer", "shortcut", "shortcut", "shortcut");
    }

    private static String homeOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
