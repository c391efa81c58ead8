package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.PATIENCE;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.TestBundle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One bundle's slow queries take a pool that it shares with another. */
class HogIT extends AtTheShell {
    private final Semaphore answers = new Semaphore(0);
    private ThreadPool reports;
    private ThreadPool checkout;

    @BeforeEach
    void share() throws Exception {
        deploy("orders", "core=4\nqueue.capacity=40\n");
        reports = container.pool(container.install(TestBundle.named("shop.reports")), "orders");
        checkout = container.pool(container.install(TestBundle.named("shop.checkout")), "orders");
    }

    @AfterEach
    void answerAll() {
        answers.release(1000);
    }

    @Test
    void theAdvisedCommandLetsTheOtherBundleFlowAndLosesNothing() throws Exception {
        List<CompletableFuture<Void>> queries = startQueries(12);
        Future<String> order = checkout.submit(() -> "shipped");

        await().untilAsserted(() -> assertThat(type("pool:stuck"))
                .startsWith("No task is stuck.")
                .containsPattern("orders +\\d+ .* shop.reports .*HogIT.query")
                .doesNotContain("AsyncRun"));
        String advice = type("pool:advise orders").strip();
        assertThat(advice).startsWith("orders: shop.reports holds 4 of 4 threads while 1 task of others waits");
        assertThat(type(advice.substring(advice.indexOf("pool:limit"))))
                .contains("owner.shop.reports.maxThreads (unset) -> 2", "Saved in");

        // The order goes ahead of the eight queries that came before it, as soon as a thread is free.
        answers.release(2);
        assertThat(order).succeedsWithin(PATIENCE);
        assertThat(checkout.submit(() -> "shipped")).succeedsWithin(PATIENCE);
        await().untilAsserted(() -> assertThat(type("pool:show orders")).containsPattern("shop.reports +2 +8\\R"));

        answers.release(10);
        assertThat(queries).allSatisfy(query -> assertThat(query).succeedsWithin(PATIENCE));
    }

    @Test
    void anOperatorCancelsAndInterruptsAndTheLogSaysSo() throws Exception {
        List<CompletableFuture<Void>> queries = startQueries(4);
        Future<?> waiting = reports.submit(this::query);
        long id = admin().activity("orders").orElseThrow().running().get(0).id();

        assertThat(type("pool:stack orders " + id)).contains("as task " + id, "Semaphore.acquire");
        assertThat(type("pool:cancel orders shop.reports")).startsWith("Cancelled 1 waiting future");
        assertThat(type("pool:interrupt orders " + id + " --owner")).startsWith("No task of " + id);
        assertThat(type("pool:interrupt orders " + id)).startsWith("Interrupted task " + id);
        await().until(() -> reports.stats().activeCount() == 3);
        assertThat(type("pool:interrupt orders shop.reports")).startsWith("Interrupted 3 tasks");

        assertThat(waiting).isCancelled();
        assertThat(queries).allSatisfy(query -> assertThat(query).failsWithin(PATIENCE));
        assertThatThrownBy(() -> type("pool:stack orders " + id)).hasMessageContaining("no task " + id);
        await().untilAsserted(() -> assertThat(container.log())
                .contains(
                        "WARN On request: Cancelled 1 waiting future of shop.reports in orders.",
                        "WARN On request: Interrupted 3 tasks of shop.reports in orders."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"night's $work", "a\"b\\c; (pool:delete orders) | [x] {y} #z", "订单", "007"})
    void theAdvisedCommandTakesAnyOwnersNameAsText(String owner) throws Exception {
        for (int i = 0; i < 4; i++) {
            reports.withOwner(owner).submit(this::query);
        }
        await().until(() -> answers.getQueueLength() == 4);
        checkout.execute(() -> {});
        String advice = type("pool:advise orders").strip();

        type(advice.substring(advice.indexOf("pool:limit")));

        assertThat(reports.config().ownerMaxThreads(owner)).isEqualTo(2);
    }

    @Test
    void aLimitIsANumberOrAShareAndCanBeRemoved() throws Exception {
        type("pool:limit orders shop.reports '50%'");
        assertThat(reports.config().ownerMaxThreads("shop.reports")).isEqualTo(2);
        assertThatThrownBy(() -> type("pool:limit orders shop.reports few")).hasMessageContaining("few");
        assertThatThrownBy(() -> type("pool:limit orders shop.reports")).hasMessageContaining("no limit is given");

        type("pool:limit orders shop.reports maxThreads=");

        assertThat(reports.config().limitsOwners()).isFalse();
    }

    @Test
    void aLeaseThatWasShutDownIsShownWithItsBundle() throws Exception {
        assertThat(type("pool:show orders")).doesNotContain("SHUT DOWN");

        reports.shutdown();

        assertThat(type("pool:show orders")).containsPattern("LEASE SHUT DOWN BY\\Rshop.reports +tasks sent");
    }

    private List<CompletableFuture<Void>> startQueries(int count) {
        List<CompletableFuture<Void>> queries = Stream.generate(() -> CompletableFuture.runAsync(this::query, reports))
                .limit(count)
                .toList();
        await().until(() -> answers.getQueueLength() == 4);
        return queries;
    }

    private void query() {
        try {
            answers.acquire();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
