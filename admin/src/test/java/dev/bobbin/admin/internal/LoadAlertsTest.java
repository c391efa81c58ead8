package dev.bobbin.admin.internal;

import static dev.bobbin.admin.internal.Watched.until;
import static dev.bobbin.api.PoolEvent.Kind.REJECTING;
import static dev.bobbin.api.PoolEvent.Kind.SATURATED;
import static dev.bobbin.api.PoolEvent.Kind.STARVED;
import static dev.bobbin.api.PoolEvent.Kind.STUCK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolReport.Advice;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.spi.Rejection;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class LoadAlertsTest {
    @AutoClose
    private final Watched watched = new Watched();

    /** The monitor holds its pools weakly. */
    private final List<WiredPool> standIns = new ArrayList<>();

    @Test
    void aPoolThatKeepsUpRaisesNothing() {
        WiredPool pool = watched.start(Map.of("core", 1));
        pool.execute(watched.blocker());
        pool.execute(watched.blocker());
        until(() -> pool.stats().activeCount() == 1);

        watched.pass(Duration.ofSeconds(3));

        assertThat(watched.events).extracting(PoolEvent::kind).containsExactly(PoolEvent.Kind.ADDED);
        assertThat(watched.report().alerts()).isEmpty();
    }

    @Test
    void lastingSaturationIsRaisedOnceAndThenOnlyAsAReminder() {
        fill();

        watched.pass(AlertLimiter.REMINDER);
        assertThat(watched.raised(SATURATED))
                .singleElement()
                .extracting(PoolEvent::message)
                .asString()
                .contains("held by shop (1)");
        watched.tick();

        assertThat(watched.raised(SATURATED)).hasSize(2);
    }

    @Test
    void rejectionsThatWereHeldBackAreCountedInTheNextAlertEvenIfThePoolIsIdleByThen() {
        WiredPool pool = fill();
        reject(pool, 3);
        watched.tick();
        reject(pool, 1000);
        watched.release();
        until(() -> pool.stats().completedCount() == 2);

        watched.pass(AlertLimiter.GAP.minusSeconds(1));
        assertThat(watched.raised(REJECTING)).extracting(PoolEvent::count).containsExactly(3L);
        watched.pass(AlertLimiter.REMINDER.multipliedBy(2));

        assertThat(watched.raised(REJECTING)).extracting(PoolEvent::count).containsExactly(3L, 1000L);
        assertThat(watched.report().history())
                .filteredOn(event -> event.kind() == REJECTING)
                .hasSize(1);
    }

    @Test
    void rejectionsAreNotLaidAtTheDoorOfALaterPolicy() {
        WiredPool pool = fill();
        reject(pool, 1);
        watched.tick();
        reject(pool, 3);
        pool.rewire(
                pool.config().with(Map.of("policy", "caller-runs")),
                Parts.none().withPolicy(Rejection::runHere));
        watched.become(watched.info());
        pool.execute(() -> {});
        assertThat(watched.report().alerts().get(1).message())
                .startsWith("5 tasks did not fit: 1 run by the submitter, 4 refused;");

        watched.pass(AlertLimiter.GAP);
        pool.execute(() -> {});
        watched.pass(AlertLimiter.GAP);

        assertThat(watched.raised(REJECTING))
                .map(alert -> alert.message().replaceFirst(";.*", ""))
                .containsExactly(
                        "1 task did not fit and went to policy=abort: 1 refused",
                        "4 tasks did not fit: 1 run by the submitter, 3 refused",
                        "1 task did not fit and went to policy=caller-runs: 1 run by the submitter");
    }

    @Test
    void aReportShowsWhatIsWrongNowWithoutWaitingForAReading() {
        WiredPool pool = fill();
        reject(pool, 1);
        assertThat(watched.report().alerts()).extracting(PoolEvent::kind).containsExactly(SATURATED, REJECTING);

        watched.release();
        until(() -> pool.stats().completedCount() == 2);
        watched.pass(Trend.WINDOW.plusSeconds(1));

        assertThat(watched.report().alerts()).isEmpty();
    }

    @Test
    void aStuckTaskIsNamedWithItsOwnerAndStackWhileItRuns() {
        watched.start(Map.of("core", 1, "stuckAfter", "1ms")).lease("shop").execute(watched.blocker());
        until(() -> watched.report().stuck().stream()
                .anyMatch(task -> task.stack().toString().contains("waitAtTheGate")));

        watched.pass(Duration.ofSeconds(30));

        assertThat(watched.raised(STUCK)).singleElement().satisfies(alert -> {
            assertThat(alert.message()).contains("Watched", "of shop", "on orders-1");
            assertThat(Events.logLine(alert)).contains("waitAtTheGate");
        });
    }

    @Test
    void manyStuckTasksAreAllNamedButOnlyTheOldestHaveTheirStacksRead() {
        int tasks = Diagnosis.MOST_STACKS + 2;
        WiredPool pool = watched.start(Map.of("core", tasks, "stuckAfter", "1ms"));
        for (int i = 0; i < tasks; i++) {
            pool.execute(watched.blocker());
        }
        until(() -> watched.report().stuck().size() == tasks);

        assertThat(watched.report().stuck())
                .filteredOn(task -> !task.stack().isEmpty())
                .hasSize(Diagnosis.MOST_STACKS);
    }

    @Test
    void workersThatAllWaitForQueuedTasksAreStarvedByTheirOwnPool() {
        WiredPool pool = watched.start(Map.of("core", 1));
        pool.submit(() -> pool.submit(() -> 1).get(1, TimeUnit.HOURS));
        until(() -> !watched.report().alerts().isEmpty());

        watched.tick();

        assertThat(watched.raised(STARVED))
                .singleElement()
                .extracting(PoolEvent::message)
                .asString()
                .startsWith("starved by itself");
    }

    @Test
    void aWorkerThatWaitsForSomethingElseMayStillFreeTheOthers() {
        WiredPool pool = watched.start(Map.of("core", 2));
        pool.execute(watched.blocker());
        pool.submit(() -> pool.submit(() -> 1).get(1, TimeUnit.HOURS));
        until(() -> pool.activity().running().stream().anyMatch(task -> task.awaitsQueuedTask()));

        assertThat(watched.report().alerts()).isEmpty();
    }

    @Test
    void starvationThroughCompletableFuturesIsCalledProbable() {
        WiredPool pool = watched.start(Map.of("core", 1, "stuckAfter", "1ms"));
        Callable<Integer> parent =
                () -> CompletableFuture.supplyAsync(() -> 1, pool).get();
        pool.submit(parent);

        until(() -> watched.report().alerts().stream()
                .anyMatch(alert -> alert.message().startsWith("probably starved")));
    }

    @Test
    void throughputCoversTheLastFewSeconds() {
        WiredPool pool = watched.start(Map.of("core", 1));
        watched.pass(Duration.ofMinutes(1));
        for (int i = 0; i < 100; i++) {
            pool.execute(() -> {});
        }
        until(() -> pool.stats().completedCount() == 100);

        assertThat(watched.report().throughput()).isEqualTo(100.0 / Trend.WINDOW.toSeconds());
        watched.pass(Trend.WINDOW.plusSeconds(1));
        assertThat(watched.report().throughput()).isZero();
    }

    @Test
    void anUnboundedQueueIsNamedWhileItKeepsGrowing() {
        WiredPool pool = watched.start(Map.of("core", 1, "queue.capacity", "unbounded"));
        for (int second = 0; second < 8; second++) {
            pool.execute(watched.blocker());
            until(() -> pool.stats().activeCount() == 1);
            watched.tick();
        }
        assertThat(watched.report().advice()).extracting(Advice::topic).contains(Advice.Topic.BACKLOG);

        watched.pass(Duration.ofSeconds(2));

        assertThat(watched.report().advice()).extracting(Advice::topic).doesNotContain(Advice.Topic.BACKLOG);
    }

    @Test
    void idlePoolsTakeTurnsToBeRead() {
        PoolStats idle = watched.start(Map.of("core", 1)).stats();
        AtomicInteger readings = new AtomicInteger();
        Set<Integer> read = new HashSet<>();
        for (int i = 1; i < 1000; i++) {
            int number = i;
            watchStandIn("idle" + i, () -> {
                readings.incrementAndGet();
                read.add(number);
                return idle;
            });
        }

        watched.tick();
        assertThat(readings).hasValueLessThanOrEqualTo(Monitor.IDLE_PER_ROUND);
        watched.pass(Duration.ofSeconds(4));

        assertThat(read).hasSameSizeAs(standIns);
        assertThat(watched.warnings).isEmpty();
    }

    @Test
    void aPoolThatCannotBeReadIsLoggedOnceAndHidesNoOther() {
        fill();
        watchStandIn("broken", () -> {
            throw new NoClassDefFoundError("gone");
        });

        watched.pass(Duration.ofSeconds(3));

        assertThat(watched.warnings).singleElement().asString().contains("broken", "gone");
        assertThat(watched.raised(SATURATED)).hasSize(1);
    }

    /** Watches a pool that has counters and nothing else. */
    private void watchStandIn(String pid, Supplier<PoolStats> stats) {
        PoolConfig config = PoolConfig.builder(pid).build();
        WiredPool pool = (WiredPool) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {WiredPool.class},
                (proxy, method, arguments) -> method.getName().equals("config") ? config : stats.get());
        standIns.add(pool);
        watched.monitor.changed(pid, watched.info(), pool);
    }

    private WiredPool fill() {
        WiredPool pool = watched.start(Map.of("core", 1, "queue.capacity", 1));
        pool.lease("shop").execute(watched.blocker());
        until(() -> pool.activity().running().size() == 1);
        pool.execute(watched.blocker());
        return pool;
    }

    private static void reject(WiredPool pool, int tasks) {
        for (int i = 0; i < tasks; i++) {
            assertThatThrownBy(() -> pool.execute(() -> {})).isInstanceOf(RejectedExecutionException.class);
        }
    }
}
