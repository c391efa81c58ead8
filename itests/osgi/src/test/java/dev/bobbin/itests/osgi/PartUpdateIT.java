package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PoolStatus.DEGRADED;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.spi.ContextPropagator;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.ServiceRegistration;

/** Updating a policy's or a propagator's bundle changes no submitter's outcome. */
class PartUpdateIT extends Scene {
    private static final String POLICIES = "dev.bobbin.policies";

    @Test
    void aFullPoolRefusesNobodyWhileTheStockPoliciesComeAndGo() throws Exception {
        ThreadPool blocking = fullPool("blocking", "policy=block", "policy.timeout=1h");
        ThreadPool running = fullPool("running", "policy=caller-runs");
        Future<Integer> blocked = waitingSubmitter(() -> result(blocking.submit(() -> 42)));
        AtomicBoolean changing = new AtomicBoolean(true);
        AtomicLong ran = new AtomicLong();
        FutureTask<?> caller = new FutureTask<>(() -> {
            while (changing.get()) {
                running.execute(ran::incrementAndGet);
            }
            return null;
        });
        new Thread(caller).start();

        try {
            for (int round = 0; round < 3; round++) {
                Bundle policies = osgi.bundle(POLICIES);
                policies.stop();
                assertStatus("running", DEGRADED);
                long before = ran.get();
                await().until(() -> ran.get() > before || caller.isDone());
                policies.start();
                policies.update();
                osgi.refresh(policies);
                osgi.awaitApplied();
            }
        } finally {
            changing.set(false);
        }

        result(caller);
        assertThat(blocked).isNotDone();
        gate.open();
        assertThat(result(blocked)).isEqualTo(42);
    }

    @Test
    void theRuntimesCopiesOfTheStockPoliciesAreNotProviders() throws Exception {
        osgi.bundle(POLICIES).stop();
        osgi.awaitApplied();

        assertThat(osgi.service(PoolAdmin.class).parts()).noneMatch(part -> part.kind() == PartKind.POLICY);
    }

    @Test
    void aSubmitterWaitsForAPluginsPolicyToReturn() throws Exception {
        Bundle acme = osgi.install(plugin("com.acme", "acme", 0));
        ThreadPool pool = fullPool("orders", "policy=acme");
        acme.stop();
        Future<Boolean> ranOnCaller =
                waitingSubmitter(() -> result(pool.submit(Thread::currentThread)) == Thread.currentThread());

        acme.start();

        assertThat(result(ranOnCaller)).isTrue();
    }

    @Test
    void aSubmitterWaitsForAPropagatorToReturn() throws Exception {
        Bundle acme = emptyBundle("com.acme");
        ThreadLocal<String> carried = new ThreadLocal<>();
        ContextPropagator propagator = () -> () -> {
            carried.set("context");
            return carried::remove;
        };
        ServiceRegistration<?> first = Providers.context(acme, "acme", propagator);
        osgi.configure("orders", "context=acme");
        ThreadPool pool = osgi.pool("orders");
        first.unregister();
        Future<String> seen = waitingSubmitter(() -> result(pool.submit(carried::get)));

        Providers.context(acme, "acme", propagator);

        assertThat(result(seen)).isEqualTo("context");
    }

    private ThreadPool fullPool(String name, String... policy) throws Exception {
        osgi.configure(
                name,
                Stream.concat(Stream.of("core=1", "queue.capacity=1"), Stream.of(policy))
                        .toArray(String[]::new));
        ThreadPool pool = osgi.pool(name);
        backlog(pool, 1);
        return pool;
    }

    private static <T> Future<T> waitingSubmitter(Callable<T> submission) {
        FutureTask<T> result = new FutureTask<>(submission);
        Thread thread = new Thread(result);
        thread.start();
        await().until(() -> thread.getState() == Thread.State.TIMED_WAITING || result.isDone());
        return result;
    }
}
