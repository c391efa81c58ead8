package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.PATIENCE;
import static dev.bobbin.itests.harness.Container.await;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ThreadPool;
import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceObjects;

class LeaseIT extends Scene {
    private Bundle x;
    private ThreadPool ofX;
    private ThreadPool ofY;

    @BeforeEach
    void twoBundlesShareAPool() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=1h");
        x = emptyBundle("com.x");
        ofX = osgi.pool(x, "orders");
        ofY = osgi.pool(emptyBundle("com.y"), "orders");
    }

    @Test
    void shutdownNowEndsOnlyThatBundlesTasks() throws Exception {
        Backlog backlog = backlog(ofX, 3);
        Future<Boolean> others = ofY.submit(Thread::interrupted);

        assertThat(ofX.shutdownNow().toArray()).containsExactlyElementsOf(backlog.futures);

        assertThat(ofX.awaitTermination(PATIENCE.toSeconds(), SECONDS)).isTrue();
        assertThat(gate.interrupted()).isEqualTo(1);
        assertThat(result(others)).isFalse();
        assertThat(ofY.isShutdown()).isFalse();
        assertRefuses(ofX);
    }

    @Test
    void shutdownNowDoesNotInterruptAnotherBundlesTask() throws Exception {
        Backlog backlog = backlog(ofY, 3);
        ofX.execute(() -> {});

        assertThat(ofX.shutdownNow()).hasSize(1);

        assertThat(ofX.awaitTermination(PATIENCE.toSeconds(), SECONDS)).isTrue();
        backlog.assertRunsOnceInOrder();
        assertThat(gate.interrupted()).isZero();
    }

    @Test
    void closeWaitsForItsOwnTasksOnly() throws Exception {
        Backlog backlog = backlog(ofX, 3);
        try (Gate others = new Gate()) {
            ofY.execute(others);
            Future<?> closed = CompletableFuture.runAsync(ofX::close, job -> new Thread(job).start());
            await().until(ofX::isShutdown);
            assertThat(closed).isNotDone();

            backlog.assertRunsOnceInOrder();

            result(closed);
            await().until(() -> others.arrived() == 1);
        }
        assertThat(result(ofY.submit(() -> 42))).isEqualTo(42);
    }

    @Test
    void aComponentThatAsksGetsALeaseOfItsOwn() throws Exception {
        ThreadPool own = leasesOf(x).getService();

        own.shutdown();

        assertThat(result(ofX.submit(() -> 42))).isEqualTo(42);
    }

    @Test
    void aLeaseThatIsShutDownAndStillHeldIsLoggedWithItsBundle() {
        ServiceObjects<ThreadPool> leases = leasesOf(osgi.bundle("com.y"));
        ThreadPool own = leases.getService();
        own.close();
        leases.ungetService(own);

        ofX.close();

        awaitLog("WARN", "orders", "com.x", "shut down", "prototype_required");
        assertThat(osgi.log()).noneMatch(line -> line.startsWith("WARN") && line.contains("com.y"));
    }

    @Test
    void aReleasedLeaseRefusesNewTasksAndKeepsAcceptedOnes() throws Exception {
        ServiceObjects<ThreadPool> leases = leasesOf(x);
        ThreadPool lease = leases.getService();
        Backlog backlog = backlog(lease, 5);

        leases.ungetService(lease);

        assertRefuses(lease);
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aLeaseForEachRequestIsNotKeptForEver() throws Exception {
        ServiceObjects<ThreadPool> leases = leasesOf(x);
        useOnce(leases);
        WeakReference<ThreadPool> early = useOnce(leases);

        await().until(() -> {
            for (int i = 0; i < 100; i++) {
                useOnce(leases);
            }
            System.gc();
            return early.get() == null;
        });
    }

    @Test
    void aStoppedBundlesTimersAreCancelledEvenOnALeaseReleasedEarlier() throws Exception {
        ServiceObjects<ThreadPool> leases = leasesOf(x);
        ThreadPool released = leases.getService();
        Future<?> once = released.schedule(() -> {}, 1, HOURS);
        leases.ungetService(released);
        Future<?> periodic = ofX.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);
        Future<?> others = ofY.scheduleAtFixedRate(() -> {}, 1, 1, HOURS);

        x.stop();

        await().until(() -> once.isCancelled() && periodic.isCancelled());
        assertThat(others).isNotDone();
    }

    @Test
    void aStoppedBundlesSlowTasksDrainWhileTheFrameworkCarriesOn() throws Exception {
        Backlog backlog = backlog(ofX, 5);

        x.stop();
        x.start();
        osgi.refresh(emptyBundle("com.z"));
        osgi.configure("billing", "core=1");

        assertRefuses(ofX);
        Future<Integer> afterRestart = osgi.pool(x, "orders").submit(() -> 42);
        backlog.assertRunsOnceInOrder();
        assertThat(gate.interrupted()).isZero();
        assertThat(result(afterRestart)).isEqualTo(42);
    }

    @Test
    void aStoppedBundlesTasksAreEndedAfterStopTimeout() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=50ms");
        Backlog backlog = backlog(ofX, 3);
        Future<Integer> others = ofY.submit(() -> 42);

        x.stop();

        await().until(() -> gate.interrupted() == 1 && backlog.futures.stream().allMatch(Future::isCancelled));
        assertThat(result(others)).isEqualTo(42);
        awaitLog("orders", "com.x", "3 tasks");
    }

    @Test
    void aStoppedBundlesCompletableFutureIsNotLeftHangingAndItsPlainTasksAreLogged() throws Exception {
        osgi.configure("orders", "core=1", "stopTimeout=50ms");
        gate.occupy(ofX);
        Future<Boolean> wrapped = CompletableFuture.supplyAsync(Thread::interrupted, ofX);
        ofX.execute(new Gate());

        x.stop();

        assertThat(result(wrapped)).isTrue();
        awaitLog("orders", "com.x", "1 task", Gate.class.getName());
    }

    private static WeakReference<ThreadPool> useOnce(ServiceObjects<ThreadPool> leases) throws Exception {
        ThreadPool lease = leases.getService();
        result(lease.submit(() -> {}));
        leases.ungetService(lease);
        return new WeakReference<>(lease);
    }

    private static ServiceObjects<ThreadPool> leasesOf(Bundle bundle) {
        BundleContext context = bundle.getBundleContext();
        return context.getServiceObjects(context.getServiceReference(ThreadPool.class));
    }

    private static void assertRefuses(ThreadPool lease) {
        assertThatThrownBy(() -> lease.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
    }
}
