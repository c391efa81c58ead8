package dev.bobbin.itests.admin;

import static dev.bobbin.api.PoolEvent.Kind.ADDED;
import static dev.bobbin.api.PoolEvent.Kind.DEGRADED;
import static dev.bobbin.api.PoolEvent.Kind.EDIT_REFUSED;
import static dev.bobbin.api.PoolEvent.Kind.REJECTING;
import static dev.bobbin.api.PoolEvent.Kind.REMOVED;
import static dev.bobbin.api.PoolEvent.Kind.SWAPPED;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@InFramework
class ListenersIT {
    private final List<PoolEvent> heard = new CopyOnWriteArrayList<>();

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void aListenerThatHangsDelaysNoCallerNoChangeAndNoOtherListener(Container container) throws Exception {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        List<PoolEvent> heardLate = new CopyOnWriteArrayList<>();
        listen(container, event -> {
            heardLate.add(event);
            gate.join();
        });
        listen(container, heard::add);
        try {
            container.configure("orders", "core=1", "queue=synchronous");
            ThreadPool orders = container.pool("orders");
            orders.execute(gate::join);
            await().until(() -> heardLate.size() == 1);

            for (int i = 0; i < 1000; i++) {
                assertThatThrownBy(() -> orders.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
            }
            container.configure("orders", "core=1", "queue=array");

            await().untilAsserted(
                            () -> assertThat(heard).extracting(PoolEvent::kind).contains(REJECTING, SWAPPED));
            assertThat(heard).filteredOn(event -> event.kind() == REJECTING).hasSizeLessThan(10);
            assertThat(heardLate).hasSize(1);
        } finally {
            gate.complete(null);
        }
        await().untilAsserted(() -> assertThat(heardLate).isEqualTo(heard));
    }

    @Test
    void aListenerFollowsAPoolFromStartToEnd(Container container) throws Exception {
        listen(container, heard::add);

        container.configure("orders", "queue=array");
        container.bundle("dev.bobbin.queue.array").stop();
        container.awaitApplied();
        container.configure("orders", "queue=array", "core=abc");
        container.configuration("orders").delete();

        await().untilAsserted(() -> assertThat(heard)
                .extracting(PoolEvent::kind)
                .containsExactly(ADDED, SWAPPED, DEGRADED, EDIT_REFUSED, REMOVED));
        assertThat(heard.get(3).message()).contains("core=abc");
    }

    private static void listen(Container container, PoolEventListener listener) {
        container.awaitApplied();
        container.context().registerService(PoolEventListener.class, listener, null);
    }
}
