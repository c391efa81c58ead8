package dev.bobbin.executor.owners;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code queue=fair} gives a free worker to the waiting owner that holds the fewest. */
class FairShareTest extends PoolTest {
    @ParameterizedTest(name = "fair from the start {0}")
    @ValueSource(booleans = {true, false})
    void theThreadsOfAHogPassToAnotherOwnerUntilTheyHoldAsMany(boolean fromTheStart) {
        ManagedPool pool = open("core=4 queue=" + (fromTheStart ? "fair" : "linked"));
        List<Job> hog = executeMany(pool.withOwner("hog"), 10, this::held);
        hog.subList(0, 4).forEach(Job::awaitStarted);
        List<Job> quiet = executeMany(pool.withOwner("quiet"), 5, this::held);
        change(pool, "queue=fair");
        for (int i = 0; i < 2; i++) {
            hog.get(i).release();
            quiet.get(i).awaitStarted();
        }
        hog.get(2).release();
        hog.get(4).awaitStarted();
        quiet.get(0).release();
        quiet.get(2).awaitStarted();
    }

    @Test
    void anOwnerOfQuickTasksKeepsItsThreadFromAHog() {
        WiredPool pool = (WiredPool) open("core=3 queue=fair");
        List<Job> hog = executeMany(pool.lease("hog"), 10, this::held);
        hog.subList(0, 3).forEach(Job::awaitStarted);
        List<Job> quiet = executeMany(pool.lease("quiet"), 50, this::quick);
        hog.get(0).release();
        quiet.forEach(Job::awaitFinished);
    }

    @Test
    void tasksWithoutAnOwnerCountAsOneOwners() {
        ManagedPool pool = open("core=3 queue=fair");
        List<Job> hog = executeMany(pool, 10, this::held);
        hog.subList(0, 3).forEach(Job::awaitStarted);
        List<Job> quiet = executeMany(pool.withOwner("quiet"), 50, this::quick);
        hog.get(0).release();
        quiet.forEach(Job::awaitFinished);
    }

    @Test
    void timersThatHaveRunCountAgainstNobody() {
        ManagedPool pool = open("core=1 queue=fair owner.maxThreads=1");
        for (int i = 0; i < 20; i++) {
            resultOf(pool.schedule(NOTHING, 1, MILLISECONDS));
        }
        Trace trace = new Trace();
        Job blocker = occupy(pool.withOwner("blocker"));
        pool.execute(trace.task("no owner"));
        pool.withOwner("other").execute(trace.task("other"));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly("no owner", "other");
    }

    @Test
    void anOwnerAloneGetsEveryThread() {
        executeMany(open("core=4 queue=fair").withOwner("alone"), 4, this::held).forEach(Job::awaitStarted);
    }

    @Test
    void ownersThatHoldAsManyTakeTurns() {
        ManagedPool pool = open("core=1 queue=fair");
        Trace trace = new Trace();
        Job blocker = occupy(pool);
        Stream.of("a", "a", "a", "b", "b", "c")
                .forEach(owner -> pool.withOwner(owner).execute(trace.task(owner)));
        blocker.release();
        drain(pool);
        assertThat(trace.order()).containsExactly("a", "b", "c", "a", "b", "a");
    }
}
