package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.PATIENCE;
import static dev.bobbin.itests.harness.Container.await;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.TestBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;

class NightIT extends AtTheShell {
    @Test
    void anOperatorLearnsWhoHoldsTheThreadsAndMendsThePoolLive() throws Exception {
        Path file = deploy(
                "orders", "# Sized for the daytime.\ncore=2 # one for each disk\nqueue.capacity=2\nstuckAfter=200ms\n");
        ThreadPool orders = container.pool(container.install(TestBundle.named("shop.checkout")), "orders");

        // Reports take both threads, the queue fills, and orders are turned away.
        Bundle reports = container.install(TestBundle.named("shop.reports").activator(SlowReports.class));
        await().until(() -> orders.stats().activeCount() == 2);
        List<Future<String>> waiting = List.of(orders.submit(() -> "first"), orders.submit(() -> "second"));
        assertThatThrownBy(() -> orders.submit(() -> "third")).isInstanceOf(RejectedExecutionException.class);

        // The log wakes the operator, and already names the bundle.
        await().untilAsserted(() -> assertThat(container.log())
                .anyMatch(line -> line.matches("WARN Pool orders REJECTING: 1 task .* held by shop.reports \\(2\\)"))
                .anyMatch(line -> line.matches("WARN Pool orders STUCK: .*MonthlyReport of shop.reports.*")));

        assertThat(type("pool:list")).containsPattern("orders +ACTIVE +2/2 +2 +2/2 +linked +abort +0 +1");
        assertThat(type("pool:top")).containsPattern("orders .* shop.reports +saturated.*stuck");
        assertThat(type("pool:show orders"))
                .containsPattern("shop.reports +2 +2 +2 +0 +0")
                .containsPattern("shop.checkout +0 +2 +3 +1 +0")
                .containsPattern("orders-1 .* shop.reports .*MonthlyReport")
                .containsPattern("queue +linked +dev.bobbin.queue.linked");
        assertThat(type("pool:stuck orders")).contains("MonthlyReport of shop.reports", "queryTheDatabase");

        // A slip of the finger changes nothing, and the right command acts at once.
        assertThatThrownBy(() -> type("pool:set orders core=6 queue=fiar")).hasMessageContainingAll("fiar", "fair");
        assertThat(type("pool:set orders core=6 queue=fair queue.capacity=100"))
                .contains("core 2 -> 6", "Saved in " + file);

        assertThat(waiting.get(0).get(PATIENCE.toSeconds(), SECONDS)).isEqualTo("first");
        assertThat(waiting.get(1).get(PATIENCE.toSeconds(), SECONDS)).isEqualTo("second");
        assertThat(orders.submit(() -> "third").get(PATIENCE.toSeconds(), SECONDS))
                .isEqualTo("third");
        assertThat(file)
                .hasContent(
                        "# Sized for the daytime.\ncore=6 # one for each disk\nqueue.capacity=100\nstuckAfter=200ms\nqueue=fair\n");

        // The reports were never disturbed, and end when their database answers.
        assertThat(admin().report("orders").orElseThrow().stuck()).hasSize(2);
        reports.stop();
        await().untilAsserted(() -> assertThat(type("pool:stuck")).startsWith("No task is stuck."));
    }
}
