package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.PATIENCE;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.TestBundle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One bundle's slow queries have taken every thread of a shared pool. */
class OwnerLimitIT extends AtTheShell {
    private static final int QUERIES = 20;

    private final Semaphore answers = new Semaphore(0);
    private final AtomicInteger started = new AtomicInteger();

    @AfterEach
    void answerAll() {
        answers.release(QUERIES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked", "fair"})
    void withOneCommandTheOtherBundlesTasksFlowAgainAndNothingIsLost(String queue) throws Exception {
        deploy("orders", "core=4\nqueue=" + queue + "\n");
        ThreadPool hog = container.pool(container.install(TestBundle.named("com.hog")), "orders");
        ThreadPool quiet = container.pool(container.install(TestBundle.named("com.quiet")), "orders");
        List<CompletableFuture<Void>> queries = Stream.generate(() -> CompletableFuture.runAsync(this::query, hog))
                .limit(QUERIES)
                .toList();
        await().until(() -> started.get() == 4);
        Future<Integer> starved = quiet.submit(() -> 42);

        assertThat(type("pool:set orders owner.maxThreads=2")).contains("changed");
        assertThat(starved).isNotDone();
        answers.release();

        assertThat(starved).succeedsWithin(PATIENCE).isEqualTo(42);
        assertThat(started).hasValue(4);

        // Four have ended, so the hog has started two more, which is its limit.
        answers.release(3);
        await().until(() -> started.get() == 6);
        for (int i = 0; i < 100; i++) {
            assertThat(quiet.submit(() -> 42)).succeedsWithin(PATIENCE);
        }
        assertThat(started).hasValue(6);

        answers.release(QUERIES - 4);
        assertThat(queries).allSatisfy(query -> assertThat(query).succeedsWithin(PATIENCE));
        assertThat(started).hasValue(QUERIES);
        assertThat(quiet.stats().rejectedCount()).isZero();
    }

    private void query() {
        started.incrementAndGet();
        answers.acquireUninterruptibly();
    }
}
