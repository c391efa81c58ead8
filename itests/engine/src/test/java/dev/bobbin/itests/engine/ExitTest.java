package dev.bobbin.itests.engine;

import static dev.bobbin.executor.support.Settings.config;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A pending timer keeps the JVM up, unless the pool's threads were asked to be daemons. */
class ExitTest {
    @TempDir
    Path scratch;

    /** Sets a timer and returns from main. Its third run says so, and ends it. */
    static final class OnlyATimer {
        private OnlyATimer() {}

        public static void main(String[] arguments) {
            Parts parts =
                    arguments[0].contains("given") ? Parts.none().withThreadFactory(OnlyATimer::daemon) : Parts.none();
            ManagedPool pool = Pools.create(config("core=1 " + arguments[0]), parts);
            AtomicInteger runs = new AtomicInteger();
            CompletableFuture<Future<?>> timer = new CompletableFuture<>();
            Runnable tick = () -> {
                if (runs.incrementAndGet() == 3) {
                    System.out.println("three runs");
                    timer.join().cancel(false);
                }
            };
            long period = Long.parseLong(arguments[1]);
            timer.complete(pool.scheduleAtFixedRate(tick, period, period, MILLISECONDS));
            if (arguments.length > 2) {
                pool.schedule(() -> {}, 1, HOURS);
                pool.close();
            }
        }

        private static Thread daemon(Runnable work) {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
        }
    }

    private String run(String... arguments) throws Exception {
        return Program.run(OnlyATimer.class, List.of(), scratch, arguments);
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void aTimerOnVirtualThreadsKeepsItUpUntilItIsCancelled() throws Exception {
        assertThat(run("factory=virtual", "100")).contains("three runs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"factory.daemon=true", "name=given"})
    void aTimerOnDaemonsDoesNot(String settings) throws Exception {
        assertThat(run(settings, "3600000")).isEmpty();
    }

    @Test
    void aTimerThatIsFarOffDoesNotOutlastClose() throws Exception {
        assertThat(run("factory=platform", "3600000", "close")).doesNotContain("three runs");
    }
}
