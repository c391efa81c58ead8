package dev.bobbin.admin.internal;

import static dev.bobbin.admin.internal.Watched.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolAdmin.Action;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolReport.Advice;
import dev.bobbin.executor.Pools;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Seeing who holds a pool's threads, and acting on it. */
@Timeout(120)
class HogTest {
    private final ManagedPool pool =
            Pools.create(PoolConfig.parse(Map.of("name", "orders", "core", 4, "queue.capacity", 10)));
    private final PoolAdmin admin = LocalAdmin.of(pool);
    private final CountDownLatch database = new CountDownLatch(1);
    private final AtomicInteger querying = new AtomicInteger();
    private final AtomicInteger interrupted = new AtomicInteger();

    @AfterEach
    void stop() {
        database.countDown();
        pool.close();
    }

    @Test
    void aTaskWhoseClassSaysNothingIsNamedByTheCodeThatItRuns() {
        CompletableFuture.runAsync(this::query, pool);
        pool.execute(this::query);
        pool.execute(new FutureTask<>(this::query, null));
        pool.execute(new Export());

        until(() -> running().stream()
                        .filter(task -> task.task().contains("HogTest.query(HogTest.java:"))
                        .count()
                == 3);

        assertThat(running()).map(RunningTask::task).contains(Export.class.getName());
    }

    @Test
    void anyRunningTaskShowsItsStackUntilItEnds() {
        hold("reports", 1);
        long id = running().get(0).id();

        assertThat(admin.stack("orders", id)).hasValueSatisfying(stack -> {
            assertThat(stack.task()).contains("HogTest.query");
            assertThat(stack.owner()).isEqualTo("reports");
            assertThat(stack.frames()).anyMatch(frame -> frame.contains("HogTest.query"));
        });
        database.countDown();

        until(() -> admin.stack("orders", id).isEmpty());
        assertThat(admin.interrupt("orders", id).tasks()).isZero();
    }

    @Test
    void anInterruptReachesOneTaskOrOneOwnersAndNoOther() {
        hold("reports", 3);
        hold("checkout", 1);
        RunningTask first = running().stream()
                .filter(task -> task.owner().equals("reports"))
                .findAny()
                .orElseThrow();

        assertThat(admin.interrupt("orders", first.id()).message())
                .startsWith("Interrupted task " + first.id() + " of reports in orders");
        until(() -> running().size() == 3);
        assertThat(admin.interruptOwner("orders", "reports"))
                .isEqualTo(new Action(2, "Interrupted 2 tasks of reports in orders."));
        until(() -> running().size() == 1);

        assertThat(running()).map(RunningTask::owner).containsExactly("checkout");
        assertThat(interrupted).hasValue(3);
    }

    @Test
    void cancellingTakesAnOwnersFuturesAndSaysWhatItHadToLeave() throws Exception {
        hold("reports", 4);
        Future<?> future = pool.withOwner("reports").submit(this::query);
        CompletableFuture<Void> plain = CompletableFuture.runAsync(() -> {}, pool.withOwner("reports"));
        Future<String> others = pool.withOwner("checkout").submit(() -> "done");

        Action action = admin.cancelWaiting("orders", "reports");
        database.countDown();

        assertThat(action.message()).contains("Cancelled 1 waiting future of reports", "Still waiting: 1 task.");
        assertThat(future).isCancelled();
        assertThat(plain.get()).isNull();
        assertThat(others.get()).isEqualTo("done");
    }

    @Test
    void aMistypedNameDoesNothingAndGetsHelp() {
        hold("reports", 1);

        assertThat(admin.interruptOwner("orders", "report").message()).contains("No task of report ", "are: reports.");
        assertThatIllegalArgumentException().isThrownBy(() -> admin.interruptOwner("orders", ""));
        assertThatIllegalArgumentException().isThrownBy(() -> admin.cancelWaiting("order", "reports"));
        assertThat(running()).hasSize(1);
    }

    @Test
    void adviceNamesAHogOnlyWhileOthersWait() {
        hold("night's reports", 4);
        pool.withOwner("night's reports").execute(this::query);
        assertThat(ownerAdvice()).isEmpty();

        pool.execute(() -> {});
        assertThat(ownerAdvice())
                .singleElement()
                .asString()
                .startsWith("night's reports holds 4 of 4 threads while 1 task of others waits")
                .endsWith("pool:limit orders night\\'s\\ reports maxThreads=2 maxQueued=5");
        admin.limit("orders", "night's reports", Map.of("maxThreads", "2"));

        assertThat(ownerAdvice()).singleElement().asString().contains("limit of 2 takes hold", "pool:interrupt");
    }

    @Test
    void ownersThatShareEvenlyAreNoHogs() {
        hold("reports", 2);
        hold("checkout", 2);
        pool.withOwner("search").execute(() -> {});

        assertThat(ownerAdvice()).isEmpty();
    }

    private void hold(String owner, int threads) {
        int expected = querying.get() + threads;
        for (int i = 0; i < threads; i++) {
            CompletableFuture.runAsync(this::query, pool.withOwner(owner));
        }
        until(() -> querying.get() == expected);
    }

    private List<RunningTask> running() {
        return admin.report("orders").orElseThrow().activity().running();
    }

    private List<String> ownerAdvice() {
        return admin.report("orders").orElseThrow().advice().stream()
                .filter(advice -> advice.topic() == Advice.Topic.OWNER)
                .map(Advice::message)
                .toList();
    }

    private void query() {
        querying.incrementAndGet();
        try {
            database.await();
        } catch (InterruptedException e) {
            interrupted.incrementAndGet();
        }
    }

    private final class Export implements Runnable {
        @Override
        public void run() {
            query();
        }
    }
}
