package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PoolStatus.DEGRADED;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.bundles.CarelessConsumer;
import dev.bobbin.itests.harness.TestBundle;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

class ClassLoaderIT extends Scene {
    @Test
    void aPluginsLoaderIsCollectedWhileItsPoolRunsOn() throws Exception {
        osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure("orders", "core=2", "queue=acme", "policy=acme", "factory=acme", "context=acme");
        ThreadPool pool = osgi.pool("orders");
        use(pool);

        assertCollectedAfterUninstall("com.acme");

        assertStatus("orders", DEGRADED);
    }

    @Test
    void theStockPoliciesLoaderIsCollectedWhileCallersGetWhatTheyGave() throws Exception {
        osgi.configure("orders", "core=1", "queue.capacity=1", "policy=caller-runs");
        ThreadPool pool = osgi.pool("orders");
        backlog(pool, 1);
        use(pool);

        assertCollectedAfterUninstall("dev.bobbin.policies");

        assertThat(workerOf(pool)).isSameAs(Thread.currentThread());
    }

    @Test
    void aPluginsLoaderIsCollectedThoughItsQueueWasSwappedOutEarlier() throws Exception {
        osgi.install(plugin("com.acme", "acme", 0));
        osgi.configure("orders", "core=2", "queue=acme");
        use(osgi.pool("orders"));
        osgi.configure("orders", "core=2");

        assertCollectedAfterUninstall("com.acme");
    }

    @Test
    void aCarelessConsumersLoaderIsCollectedWhileThePoolRunsOn() throws Exception {
        osgi.configure("orders", "core=3");
        osgi.install(TestBundle.named("com.careless").activator(CarelessConsumer.class));
        ThreadPool pool = osgi.pool("orders");
        // Keeps alive the timer thread that the consumer started.
        Future<?> timer = pool.scheduleAtFixedRate(() -> {}, 1, 1, TimeUnit.HOURS);

        assertCollectedAfterUninstall("com.careless");

        use(pool);
        assertThat(timer).isNotDone();
    }

    @Test
    void theRuntimesOwnLoaderIsCollected() throws Exception {
        osgi.configure("orders", "core=1");
        use(osgi.pool(emptyBundle("com.x"), "orders"));

        WeakReference<ClassLoader> loader = uninstall(osgi.bundle(RUNTIME));
        // Java 17 caches the types of the last record whose equals, hashCode or toString it linked, so link ours.
        record Later(Gate gate) {}
        Later later = new Later(gate);
        assertThat(later)
                .isEqualTo(new Later(gate))
                .hasSameHashCodeAs(new Later(gate))
                .asString()
                .startsWith("Later");

        await().pollInterval(Duration.ofMillis(200)).until(() -> {
            clearSoftReferences();
            return loader.get() == null;
        });
    }

    @Test
    void aTaskSeesItsOwnSubmittersContextClassLoader() throws Exception {
        osgi.configure("orders", "core=1");
        Bundle x = emptyBundle("com.x");
        Bundle y = emptyBundle("com.y");
        Callable<ClassLoader> look = () -> Thread.currentThread().getContextClassLoader();

        for (Bundle submitter : new Bundle[] {x, y, x}) {
            ThreadPool pool = osgi.pool(submitter, "orders");
            ClassLoader loader = loaderOf(submitter);
            assertThat(result(under(loader, () -> pool.submit(look)))).isSameAs(loader);
            assertThat(result(under(loader, () -> pool.schedule(look, 1, TimeUnit.MILLISECONDS))))
                    .isSameAs(loader);
        }
    }

    private void assertCollectedAfterUninstall(String name) throws Exception {
        WeakReference<ClassLoader> loader = uninstall(osgi.bundle(name));
        await().alias("the class loader is collected")
                .pollInterval(Duration.ofMillis(200))
                .until(() -> {
                    System.gc();
                    return loader.get() == null;
                });
    }

    private WeakReference<ClassLoader> uninstall(Bundle bundle) throws Exception {
        WeakReference<ClassLoader> loader = new WeakReference<>(loaderOf(bundle));
        bundle.uninstall();
        osgi.refresh(bundle);
        return loader;
    }

    /** After Java 17 such caches are soft, and a JVM clears those before it refuses an allocation. */
    private static void clearSoftReferences() {
        int moreThanFits = Math.toIntExact(Runtime.getRuntime().maxMemory() / Long.BYTES * 2);
        assertThatThrownBy(() -> Arrays.fill(new long[moreThanFits], 1)).isInstanceOf(OutOfMemoryError.class);
    }

    private static ClassLoader loaderOf(Bundle bundle) {
        return bundle.adapt(BundleWiring.class).getClassLoader();
    }

    private static void use(ThreadPool pool) throws Exception {
        for (int i = 0; i < 10; i++) {
            assertThat(result(pool.submit(() -> 42))).isEqualTo(42);
        }
    }

    private static <T> T under(ClassLoader loader, Callable<T> action) throws Exception {
        ClassLoader original = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return action.call();
        } finally {
            Thread.currentThread().setContextClassLoader(original);
        }
    }
}
