package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code remove}, {@code purge} and the view of waiting tasks. */
class WaitingTasksTest extends PoolTest {
    @On.EveryStoreAndJdk
    void removeTakesOutAWaitingTaskAndNoOther(Store store) {
        ManagedPool pool = open(store, "core=1 queue.capacity=3");
        Job running = occupy(pool);
        List<Job> jobs = executeMany(pool, 3, this::quick);
        assertThat(pool.remove(jobs.get(1))).isTrue();
        assertThat(Stream.of(jobs.get(1), running, quick(), null)).noneMatch(pool::remove);
        pool.execute(NOTHING);
        running.release();
        drain(pool);
        assertThat(jobs).extracting(Job::runs).containsExactly(1, 0, 1);
    }

    @On.EveryStoreAndJdk
    void removeTakesOneOfSeveralEqualTasks(Store store) {
        record Named(String name) implements Runnable {
            @Override
            public void run() {}
        }
        ManagedPool pool = open(store, "core=1");
        occupy(pool);
        pool.execute(new Named("twin"));
        pool.execute(new Named("twin"));
        assertThat(pool.remove(new Named("twin"))).isTrue();
        assertThat(pool.waitingTasks()).containsExactly(new Named("twin"));
    }

    @On.EveryStoreAndJdk
    void aSubmittedTaskIsRemovedByItsFutureAndStaysUncancelled(Store store) {
        ManagedPool pool = open(store, "core=1");
        occupy(pool);
        Future<?> future = pool.submit(NOTHING);
        assertThat(pool.remove(NOTHING)).isFalse();
        assertThat(pool.remove((Runnable) future)).isTrue();
        assertThat(future.isDone()).isFalse();
    }

    @On.EveryStoreAndJdk
    void purgeTakesOutTheCancelledTasks(Store store) {
        ManagedPool pool = open(store, "core=1");
        occupy(pool);
        FutureTask<Object> own = new FutureTask<>(NOTHING, null);
        pool.execute(own);
        Future<?> kept = pool.submit(NOTHING);
        pool.submit(NOTHING).cancel(false);
        own.cancel(false);
        pool.purge();
        assertThat(pool.waitingTasks()).containsExactly((Runnable) kept);
        assertThat(pool.stats().taskCount()).isEqualTo(2);
    }

    @On.EveryStoreAndJdk
    void theViewIsLiveAndInOrder(Store store) {
        ManagedPool pool = open(store, "core=1");
        Collection<Runnable> view = pool.waitingTasks();
        Job running = occupy(pool);
        assertThat(view).isEmpty();
        List<Job> jobs = executeMany(pool, 3, this::quick);
        assertThat(view).containsExactlyElementsOf(jobs);
        assertThat(view.contains(jobs.get(1))).isTrue();
        running.release();
        drain(pool);
        assertThat(view).isEmpty();
    }

    @On.EveryStore
    void theViewCannotChangeThePool(Store store) {
        ManagedPool pool = open(store, "core=1");
        occupy(pool);
        pool.execute(NOTHING);
        Collection<Runnable> view = pool.waitingTasks();
        assertThatThrownBy(view::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> view.add(NOTHING)).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(() -> view.remove(NOTHING)).isInstanceOf(UnsupportedOperationException.class);
        assertThat(view).hasSize(1);
    }

    @Test
    void tasksOfViewsLeasesAndTimersAreShownAndRemovedAsTheUserKnowsThem() {
        WiredPool pool = wire("core=1", Parts.none().withContext(List.of(new Baggage())));
        occupy(pool);
        List<Runnable> tasks = new ArrayList<>();
        for (Executor view : List.of(pool.withPriority(1), pool.lease("consumer"), pool.withKey(1), pool.withKey(1))) {
            tasks.addAll(executeMany(view, 1, this::quick));
        }
        tasks.add((Runnable) pool.schedule(NOTHING, 1, DAYS));
        assertThat(pool.waitingTasks()).containsExactlyInAnyOrderElementsOf(tasks);
        assertThat(tasks).allMatch(pool::remove);
        assertThat(pool.waitingTasks()).isEmpty();
    }

    @Test
    void removingTheLastTimerLetsAPoolThatIsShutDownTerminate() {
        ManagedPool pool = open("core=1");
        Future<?> timer = pool.schedule(NOTHING, 1, DAYS);
        pool.shutdown();
        assertThat(pool.remove((Runnable) timer)).isTrue();
        awaitTerminated(pool);
    }

    @On.EveryStore
    void aTaskWhoseEqualsThrowsIsNoFaultOfTheQueue(Store store) {
        record Touchy() implements Runnable {
            @Override
            public void run() {}

            @Override
            public boolean equals(Object other) {
                throw new Planned();
            }

            @Override
            public int hashCode() {
                return 0;
            }
        }
        ManagedPool pool = open(store, "core=1");
        occupy(pool);
        Runnable touchy = new Touchy();
        pool.execute(NOTHING);
        pool.execute(touchy);
        assertThat(pool.remove(quick())).isFalse();
        assertThat(pool.remove(touchy)).isTrue();
        assertThat(pool.stats().queueSize()).isOne();
        assertThat(reports.messages()).isEmpty();
    }
}
