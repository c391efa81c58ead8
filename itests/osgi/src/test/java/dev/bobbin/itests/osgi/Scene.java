package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.PATIENCE;
import static dev.bobbin.itests.harness.Container.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.itests.bundles.Plugin;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import dev.bobbin.itests.harness.TestBundle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.osgi.framework.Bundle;

/** What the tests have in common: a framework, a gate to block workers on, and a few steps. */
@InFramework
abstract class Scene {
    static final String RUNTIME = "dev.bobbin.runtime";
    static final String CONFIG_ADMIN = "org.apache.felix.configadmin";

    final Gate gate = new Gate();
    Container osgi;

    @BeforeEach
    void enter(Container container) {
        osgi = container;
    }

    @AfterEach
    void openGate() {
        gate.open();
    }

    /** A bundle with a queue, a policy, a factory and a propagator, all called {@code partName}. */
    static TestBundle plugin(String bundleName, String partName, int ranking) {
        return TestBundle.named(bundleName)
                .activator(Plugin.class)
                .header("Part-Name", partName)
                .header("Part-Ranking", String.valueOf(ranking));
    }

    Bundle emptyBundle(String name) throws Exception {
        return osgi.install(TestBundle.named(name));
    }

    static <T> T result(Future<T> future) throws Exception {
        return future.get(PATIENCE.toSeconds(), SECONDS);
    }

    static Thread workerOf(ExecutorService pool) throws Exception {
        return result(pool.submit(Thread::currentThread));
    }

    static List<String> threadsNamed(String prefix) {
        return Thread.getAllStackTraces().keySet().stream()
                .map(Thread::getName)
                .filter(name -> name.startsWith(prefix))
                .toList();
    }

    String bundleOf(String pool, PartKind kind) {
        return osgi.info(pool).parts().stream()
                .filter(part -> part.kind() == kind)
                .map(PartInfo::bundle)
                .findFirst()
                .orElseThrow();
    }

    void assertStatus(String pool, PoolStatus status, String... inCause) {
        assertThat(osgi.info(pool)).satisfies(info -> {
            assertThat(info.status()).as(info.cause()).isEqualTo(status);
            List.of(inCause).forEach(words -> assertThat(info.cause()).contains(words));
        });
    }

    void awaitLog(String... words) {
        await().untilAsserted(() ->
                assertThat(osgi.log()).anySatisfy(line -> assertThat(line).contains(words)));
    }

    /** Blocks a one-thread pool at the gate and queues numbered tasks behind it. */
    Backlog backlog(ExecutorService pool, int size) {
        gate.occupy(pool);
        Backlog backlog = new Backlog();
        for (int i = 0; i < size; i++) {
            int number = i;
            backlog.futures.add(pool.submit(() -> backlog.ran.add(number)));
        }
        return backlog;
    }

    final class Backlog {
        final List<Future<?>> futures = new ArrayList<>();
        private final List<Integer> ran = new ArrayList<>();

        void assertRunsOnceInOrder() throws Exception {
            gate.open();
            for (Future<?> future : futures) {
                result(future);
            }
            assertThat(ran).isEqualTo(IntStream.range(0, futures.size()).boxed().toList());
        }
    }
}
