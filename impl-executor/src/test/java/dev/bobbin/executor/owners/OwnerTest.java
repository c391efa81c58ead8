package dev.bobbin.executor.owners;

import static dev.bobbin.executor.support.Waits.awaitCollected;
import static dev.bobbin.executor.support.Waits.awaitIdle;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.tuple;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.executor.support.Waits;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.Tasks;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every task has an owner, which queues, policies and reports can see. */
class OwnerTest extends PoolTest {
    private static String ownerOfRunningTask(ManagedPool pool) {
        return pool.activity().running().stream()
                .filter(task -> task.thread().equals(Thread.currentThread()))
                .findAny()
                .orElseThrow()
                .owner();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "owner key priority",
                "owner priority key",
                "key owner priority",
                "key priority owner",
                "priority owner key",
                "priority key owner"
            })
    void viewsComposeInAnyOrderAndQueuesAndPoliciesSeeAllThree(String steps) {
        TaskQueue queue = TaskQueues.fifo(1);
        List<Object> seen = new CopyOnWriteArrayList<>();
        WiredPool pool = wire("core=1", Parts.none().withQueue(queue).withPolicy(rejection -> {
            seen.addAll(List.of(rejection.owner(), rejection.key(), rejection.priority()));
            return Outcome.DROPPED;
        }));
        occupy(pool);
        PoolView view =
                pool.lease("consumer").withPriority(1).withOwner("replaced").withKey("replaced");
        for (String step : steps.split(" ", -1)) {
            view = switch (step) {
                case "owner" -> view.withOwner("tenant");
                case "key" -> view.withKey("key");
                default -> view.withPriority(7);
            };
        }
        view.execute(NOTHING);
        view.execute(NOTHING);
        assertThat(queue.snapshot())
                .extracting(Tasks::owner, Tasks::key, Tasks::priority)
                .containsExactly(tuple("tenant", "key", 7));
        assertThat(seen).containsExactly("tenant", "key", 7);
    }

    @Test
    void everyWayOfSubmittingCarriesTheOwner() throws Exception {
        ManagedPool pool = open("core=1");
        PoolView tenant = pool.withOwner("tenant");
        Callable<String> look = () -> ownerOfRunningTask(pool);
        assertThat(List.of(
                        tenant.submit(look),
                        tenant.submitCompletable(look),
                        tenant.schedule(look, 1, MILLISECONDS),
                        tenant.invokeAll(List.of(look)).get(0),
                        CompletableFuture.supplyAsync(() -> ownerOfRunningTask(pool), tenant),
                        new ExecutorCompletionService<String>(tenant).submit(look)))
                .extracting(Waits::resultOf)
                .containsOnly("tenant");
        assertThat(tenant.invokeAny(List.of(look))).isEqualTo("tenant");
        assertThat(resultOf(pool.submit(look))).isEmpty();
    }

    @Test
    void eachRunOfAPeriodicTimerHasTheOwner() {
        ManagedPool pool = open("core=1");
        List<String> seen = new CopyOnWriteArrayList<>();
        pool.withOwner("tenant").scheduleWithFixedDelay(() -> seen.add(ownerOfRunningTask(pool)), 0, 1, MILLISECONDS);
        eventually(() -> assertThat(seen.size()).isGreaterThan(2));
        assertThat(seen).containsOnly("tenant");
    }

    @Test
    void aTaskWithAnotherOwnerStillBelongsToItsLease() {
        WiredPool pool = wire("core=1", Parts.none());
        Lease lease = pool.lease("consumer");
        Job running = occupy(lease.withOwner("tenant"));
        lease.withOwner("tenant").execute(NOTHING);
        Future<?> others = pool.withOwner("consumer").submit(NOTHING);
        assertThat(lease.shutdownNow()).containsExactly(NOTHING);
        running.awaitInterrupted();
        resultOf(others);
    }

    @Test
    void aKeyHoldsAcrossOwners() {
        ManagedPool pool = open("core=3 owner.maxThreads=1");
        Trace trace = new Trace();
        Job blocker = occupy(pool.withOwner("a"));
        pool.withOwner("a").withKey("key").execute(trace.task("a"));
        Future<?> later = pool.withOwner("b").withKey("key").submit(trace.task("b"));
        resultOf(pool.withOwner("b").submit(trace.task("b without the key")));
        blocker.release();
        resultOf(later);
        assertThat(trace.order()).containsExactly("b without the key", "a", "b");
    }

    @Test
    void aNullOwnerIsRefused() {
        assertThatNullPointerException().isThrownBy(() -> open("core=1").withOwner(null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"core=3", "core=3 queue=fair", "core=3 owner.maxThreads=2"})
    void theReportListsWhoHoldsThreadsFirst(String settings) {
        WiredPool pool = (WiredPool) open(settings);
        occupy(pool.lease("consumer"));
        occupy(pool.withOwner("hog").withKey("key"));
        occupy(pool.withOwner("hog"));
        pool.withOwner("hog").withKey("key").execute(NOTHING);
        pool.withOwner("hog").execute(NOTHING);
        executeMany(pool.withOwner("waiter"), 5, this::quick);
        assertThat(pool.activity().owners())
                .containsExactly(
                        new OwnerLoad("hog", 2, 2), new OwnerLoad("consumer", 1, 0), new OwnerLoad("waiter", 0, 5));
    }

    @Test
    void theReportListsTheLargestOnly() {
        ManagedPool pool = open("core=1");
        occupy(pool.withOwner("running"));
        IntStream.rangeClosed(1, 40).forEach(size -> executeMany(pool.withOwner("o" + size), size, this::quick));
        assertThat(pool.activity().owners())
                .extracting(OwnerLoad::owner)
                .hasSize(16)
                .startsWith("running", "o40", "o39")
                .endsWith("o26");
    }

    @ParameterizedTest
    @ValueSource(strings = {"queue=linked", "queue=fair", "owner.maxThreads=1 owner.maxQueued=2"})
    void anOwnerWithNoTaskTakesNoMemoryHoweverItsTasksEnded(String settings) {
        ManagedPool pool = open("core=1 queue.capacity=50 " + settings);
        List<Consumer<PoolView>> endings = List.of(
                view -> view.execute(NOTHING),
                view -> view.withKey(new Object()).submit(NOTHING),
                view -> view.submit(NOTHING).cancel(false),
                view -> view.submitCompletable(() -> 1).cancel(false),
                view -> view.schedule(NOTHING, 1, DAYS).cancel(false),
                view -> view.schedule(NOTHING, 0, DAYS),
                view -> pool.remove((Runnable) view.submit(NOTHING)),
                view -> IntStream.range(0, 60).forEach(i -> mayBeRejected(() -> view.execute(NOTHING))));
        Job blocker = occupy(pool);
        List<WeakReference<String>> names = new ArrayList<>();
        endings.forEach(ending -> {
            String name = "tenant " + names.size();
            names.add(new WeakReference<>(name));
            ending.accept(pool.withOwner(name));
        });
        blocker.release();
        awaitIdle(pool);
        awaitCollected(names);
        assertThat(pool.activity().owners()).isEmpty();
    }
}
