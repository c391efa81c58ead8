package dev.bobbin.context;

import static dev.bobbin.context.TenantContext.TENANT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.slf4j.MDC;

/** The bridge, found through ServiceLoader, on a real pool and Logback's MDC. */
@Timeout(60)
class MicrometerContextTest {
    private static final Callable<String> READ_REQUEST = () -> MDC.get("request");

    private final ManagedPool pool = Pools.create(PoolConfig.parse(Map.of("core", 1, "context", "micrometer")));
    private final CountDownLatch release = new CountDownLatch(1);

    @AfterEach
    void cleanUp() {
        release.countDown();
        pool.stop(Duration.ofSeconds(30));
        MDC.clear();
        TENANT.remove();
        ContextRegistry.getInstance().removeThreadLocalAccessor("tenant");
        ContextRegistry.getInstance().removeThreadLocalAccessor(Slf4jThreadLocalAccessor.KEY);
    }

    @Test
    void aTaskSeesTheMdcAsItWasAtSubmission() throws Exception {
        holdTheWorker();
        MDC.put("request", "42");
        Future<String> seen = pool.submit(() -> MDC.get("request"));
        MDC.put("request", "43");
        release.countDown();

        assertThat(seen.get()).isEqualTo("42");
    }

    @Test
    void aTaskThatThrowsLeavesNothingOnTheWorker() throws Exception {
        MDC.put("request", "42");
        Future<?> failing = pool.submit(() -> {
            MDC.put("request", "written by the task");
            throw new IllegalStateException("expected");
        });
        assertThat(failing).failsWithin(Duration.ofSeconds(30));
        change(Map.of("context", "none"));

        assertThat(pool.submit(READ_REQUEST).get()).isNull();
    }

    @Test
    void aSubmitterWithoutContextDoesNotSeeTheWorkers() throws Exception {
        change(Map.of("context", "none"));
        pool.submit(() -> MDC.put("request", "left behind")).get();
        change(Map.of("context", "micrometer"));

        assertThat(pool.submit(READ_REQUEST).get()).isNull();
    }

    @Test
    void aTimerCarriesIt() throws Exception {
        MDC.put("request", "42");

        assertThat(pool.schedule(READ_REQUEST, 5, MILLISECONDS).get()).isEqualTo("42");
    }

    @Test
    void eachRunOfAPeriodicTaskStartsFromTheSubmittersContext() throws Exception {
        BlockingQueue<String> seen = new LinkedBlockingQueue<>();
        MDC.put("request", "42");
        Runnable tick = () -> {
            seen.add(String.valueOf(MDC.get("request")));
            MDC.put("request", "changed by a run");
        };
        pool.scheduleWithFixedDelay(tick, 0, 1, MILLISECONDS);

        assertThat(List.of(seen.take(), seen.take(), seen.take())).containsOnly("42");
    }

    @Test
    void tasksKeepBothTheirPriorityAndTheirContext() {
        change(Map.of("queue", "priority"));
        holdTheWorker();
        List<String> seen = new CopyOnWriteArrayList<>();
        for (int priority : List.of(1, 9, 5)) {
            MDC.put("request", "priority " + priority);
            pool.withPriority(priority).execute(() -> seen.add(MDC.get("request")));
        }
        release.countDown();
        pool.close();

        assertThat(seen).containsExactly("priority 9", "priority 5", "priority 1");
    }

    @Test
    void aKeyedTaskCarriesIt() throws Exception {
        MDC.put("request", "42");

        assertThat(pool.withKey("k").submit(READ_REQUEST).get()).isEqualTo("42");
    }

    @Test
    void callerRunsLeavesTheCallersContextIntact() {
        change(Map.of("policy", "caller-runs", "queue.capacity", 1));
        holdTheWorker();
        pool.execute(() -> {});
        MDC.put("request", "42");
        List<Object> seen = new CopyOnWriteArrayList<>();

        pool.execute(() -> {
            seen.add(Thread.currentThread());
            seen.add(MDC.get("request"));
            MDC.clear();
            MDC.put("added", "by the task");
        });

        assertThat(seen).containsExactly(Thread.currentThread(), "42");
        assertThat(MDC.getCopyOfContextMap()).isEqualTo(Map.of("request", "42"));
    }

    @Test
    void aChangeOfSettingsNeitherDropsNorDoublesIt() throws Exception {
        holdTheWorker();
        List<String> restored = new CopyOnWriteArrayList<>();
        ContextRegistry.getInstance().registerThreadLocalAccessor("tenant", TENANT::get, restored::add, () -> {});
        MDC.put("request", "42");
        TENANT.set("before");
        Future<String> queuedBefore = pool.submit(READ_REQUEST);

        change(Map.of("queue", "priority", "policy", "discard"));
        TENANT.set("after");
        Future<String> queuedAfter = pool.submit(READ_REQUEST);
        release.countDown();

        assertThat(List.of(queuedBefore.get(), queuedAfter.get())).containsOnly("42");
        assertThat(restored).containsExactly("before", "after");
    }

    @Test
    void aThreadLocalRegisteredAfterThePoolWasMadeIsCarried() throws Exception {
        ContextRegistry.getInstance().registerThreadLocalAccessor("tenant", TENANT);
        TENANT.set("acme");

        assertThat(pool.submit(TENANT::get).get()).isEqualTo("acme");
    }

    @Test
    void theApplicationsOwnMdcAccessorChoosesTheKeys() throws Exception {
        ContextRegistry.getInstance().registerThreadLocalAccessor(new Slf4jThreadLocalAccessor("request"));
        MDC.put("request", "42");
        MDC.put("user", "not for the pool");

        assertThat(pool.submit(MDC::getCopyOfContextMap).get()).isEqualTo(Map.of("request", "42"));
    }

    @Test
    void itWorksBesideAnotherPropagator() throws Exception {
        change(Map.of("context", "micrometer, tenant"));
        MDC.put("request", "42");
        TENANT.set("acme");

        assertThat(pool.submit(() -> TENANT.get() + MDC.get("request")).get()).isEqualTo("acme42");
    }

    @Test
    void theSharedRegistryIsLeftAsItWas() throws Exception {
        pool.submit(READ_REQUEST).get();

        assertThat(ContextRegistry.getInstance().getThreadLocalAccessors()).isEmpty();
    }

    private void change(Map<String, ?> settings) {
        pool.reconfigure(pool.config().with(settings));
    }

    /** The first task goes straight to the new worker, so the next ones queue. */
    private void holdTheWorker() {
        pool.submit(() -> {
            release.await();
            return null;
        });
    }
}
