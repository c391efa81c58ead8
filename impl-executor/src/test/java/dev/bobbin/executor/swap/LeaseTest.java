package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.policy;
import static dev.bobbin.executor.support.Waits.PATIENCE;
import static dev.bobbin.executor.support.Waits.awaitCollected;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.RunState;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.Tasks;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A lease's lifecycle acts on its own tasks and on nobody else's. */
class LeaseTest extends PoolTest {
    private final WiredPool pool = wire("core=2", Parts.none());
    private final Lease mine = pool.lease("mine");
    private final Lease theirs = pool.lease("theirs");

    @Test
    void aStopSparesAnotherLeasesTaskThatRunsInsideOneOfItsOwn() {
        WiredPool single = wire("core=1", Parts.none());
        Lease waiting = single.lease("waiting");
        Lease awaited = single.lease("awaited");
        Job inner = held();
        Future<Boolean> outer = waiting.submit(() -> {
            try {
                awaited.submit(inner).get();
                return Thread.interrupted();
            } catch (InterruptedException stopped) {
                return true;
            }
        });
        inner.awaitStarted();
        waiting.shutdownNow();
        inner.finish();
        assertThat(inner.wasInterrupted()).isFalse();
        assertThat(resultOf(outer)).isTrue();
    }

    @Test
    void aTaskThatOutlastsAnEvictionLeavesNoCountsBehind() {
        Job stubborn = held().outlastingInterrupts();
        mine.execute(stubborn);
        stubborn.awaitStarted();
        mine.evict(Duration.ZERO);
        stubborn.finish();
        drain(pool);
        assertThat(pool.activity().consumers())
                .noneMatch(counts -> counts.owner().equals("mine"));
    }

    @Test
    void shutdownWaitsForItsOwnTasksOnly() {
        occupy(theirs);
        Job running = occupy(mine);
        mine.shutdown();
        assertRejected(() -> mine.execute(NOTHING));
        assertThat(mine.runState()).isEqualTo(RunState.SHUTDOWN);
        running.release();
        awaitTerminated(mine);
        assertThat(List.of(pool, theirs)).noneMatch(ExecutorService::isShutdown);
        assertThat(resultOf(theirs.submit(() -> "served"))).isEqualTo("served");
    }

    @Test
    void shutdownNowInterruptsAndHandsBackItsOwnTasksOnly() {
        Job theirRunning = occupy(theirs);
        Job myRunning = occupy(mine);
        Job myWaiting = quick();
        mine.execute(myWaiting);
        Future<Boolean> theirWaiting = theirs.submit(Thread::interrupted);
        Future<?> myTimer = mine.schedule(NOTHING, 1, DAYS);
        Future<?> theirTimer = theirs.schedule(NOTHING, 1, DAYS);
        assertThat(mine.shutdownNow()).containsExactlyInAnyOrder(myWaiting, (Runnable) myTimer);
        myRunning.awaitInterrupted();
        awaitTerminated(mine);
        assertThat(resultOf(theirWaiting)).isFalse();
        assertThat(theirRunning.finish().wasInterrupted()).isFalse();
        assertThat(pool.waitingTasks()).containsExactly((Runnable) theirTimer);
    }

    @Test
    void shutdownCancelsItsOwnPeriodicTimersOnly() {
        Future<?> myTimer = mine.scheduleAtFixedRate(NOTHING, 1, 1, DAYS);
        Future<?> theirTimer = theirs.scheduleAtFixedRate(NOTHING, 1, 1, DAYS);
        mine.close();
        assertThat(myTimer.isCancelled()).isTrue();
        assertThat(theirTimer.isDone()).isFalse();
    }

    @Test
    void twoLeasesOfOneOwnerAreIndependent() {
        Lease twin = pool.lease("mine");
        Job running = occupy(twin);
        mine.shutdownNow();
        awaitTerminated(mine);
        assertThat(running.finish().wasInterrupted()).isFalse();
    }

    @Test
    void releasingRefusesNewTasksAndKeepsTasksAndTimers() {
        List<Job> jobs = executeMany(mine, 3, this::held);
        Job ticking = quick();
        Future<?> timer = mine.scheduleAtFixedRate(ticking, 0, 1, MILLISECONDS);
        mine.release();
        assertRejected(() -> mine.execute(NOTHING));
        jobs.forEach(Job::finish);
        eventually(() -> assertThat(ticking.runs()).isGreaterThan(2));
        timer.cancel(false);
        awaitTerminated(mine);
    }

    @Test
    void evictionWithinTheGraceLosesNothingButTheTimers() {
        List<Job> jobs = executeMany(mine, 5, this::quick);
        Future<?> timer = mine.schedule(NOTHING, 1, DAYS);
        mine.release();
        assertThat(mine.evict(PATIENCE)).doesNotContainAnyElementsOf(jobs);
        assertThat(jobs).allMatch(job -> job.runs() == 1);
        assertThat(timer.isCancelled()).isTrue();
    }

    @Test
    void evictionAfterTheGraceInterruptsAndCancels() {
        Job theirRunning = occupy(theirs);
        Job myRunning = occupy(mine);
        Future<?> myWaiting = mine.submit(NOTHING);
        assertThat(mine.evict(Duration.ofMillis(5))).containsExactly((Runnable) myWaiting);
        assertThat(myWaiting.isCancelled()).isTrue();
        myRunning.awaitInterrupted();
        assertThat(theirRunning.finish().wasInterrupted()).isFalse();
    }

    @Test
    void afterEvictionNotEvenAThreadLocalKeepsTheConsumersClassLoader() throws Exception {
        List<WeakReference<ClassLoader>> loader = List.of(useFromOwnClassLoader());
        mine.evict(PATIENCE);
        awaitCollected(loader);
    }

    private static final ThreadLocal<Object> FORGOTTEN = new ThreadLocal<>();

    private WeakReference<ClassLoader> useFromOwnClassLoader() {
        ClassLoader loader = new ClassLoader() {};
        Caller.running(() -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    theirs.schedule(NOTHING, 1, DAYS).cancel(false);
                    mine.scheduleAtFixedRate(() -> FORGOTTEN.set(loader), 0, 1, MILLISECONDS);
                    assertThat(resultOf(mine.submit(() -> Thread.currentThread().getContextClassLoader())))
                            .isSameAs(loader);
                    resultOf(mine.submit(() -> FORGOTTEN.set(loader)));
                })
                .result();
        pool.schedule(NOTHING, 1, DAYS);
        return new WeakReference<>(loader);
    }

    @Test
    void aLeaseEndsWithItsPool() {
        Job running = occupy(mine);
        Caller<Boolean> idleWaiter =
                Caller.calling(() -> theirs.awaitTermination(1, DAYS)).awaitBlocked();
        pool.shutdown();
        assertThat(mine.isShutdown()).isTrue();
        assertRejected(() -> mine.execute(NOTHING));
        running.release();
        awaitTerminated(mine);
        assertThat(idleWaiter.result()).isTrue();
    }

    @Test
    void everyWayOutOfTheQueueSettlesTheLeasesAccount() {
        PoolConfig small = config("core=2 queue.capacity=2 policy=discard-oldest");
        pool.rewire(small, Parts.none().withPolicy(policy(small)));
        executeMany(theirs, 2, this::held).forEach(Job::awaitStarted);
        Future<?> evicted = mine.submit(NOTHING);
        Future<?> removed = mine.submit(NOTHING);
        Future<?> purged = mine.submit(NOTHING);
        assertThat(evicted.isCancelled()).isTrue();
        assertThat(pool.remove((Runnable) removed)).isTrue();
        purged.cancel(false);
        pool.purge();
        drain(mine);
    }

    @Test
    void aCancelledTaskBehindOtherPeoplesWorkDoesNotHoldUpTermination() {
        executeMany(theirs, 2, this::held).forEach(Job::awaitStarted);
        mine.submit(NOTHING).cancel(false);
        drain(mine);
    }

    @ParameterizedTest
    @ValueSource(strings = {"abort", "caller-runs", "discard"})
    void aRejectedTaskDoesNotHoldUpTermination(String policy) {
        PoolConfig handOff = config("core=1 queue=synchronous policy=" + policy);
        pool.rewire(handOff, Parts.none().withPolicy(policy(handOff)));
        occupy(theirs);
        mayBeRejected(() -> mine.execute(NOTHING));
        Throwable thrown = catchThrowable(() -> mine.execute(new Planned().asRunnable()));
        assertThat(thrown instanceof Planned).isEqualTo(policy.equals("caller-runs"));
        drain(mine);
    }

    @Test
    void theQueueIsToldWhoOwnsEachTask() {
        TaskQueue queue = TaskQueues.fifo(10);
        pool.rewire(pool.config(), Parts.none().withQueue(queue));
        executeMany(pool, 2, this::held).forEach(Job::awaitStarted);
        mine.execute(NOTHING);
        theirs.withPriority(1).submit(NOTHING);
        pool.execute(NOTHING);
        assertThat(queue.snapshot()).extracting(Tasks::owner).containsExactly("mine", "theirs", "");
    }

    @Test
    void settingsAndStatisticsAreThoseOfTheWholePool() {
        occupy(theirs);
        pool.rewire(config("name=renamed core=3"), Parts.none());
        assertThat(mine.name()).isEqualTo("renamed");
        assertThat(mine.config()).isEqualTo(pool.config());
        assertThat(mine.stats().activeCount()).isOne();
    }
}
