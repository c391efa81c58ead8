package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.FaultyQueue;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Ledger;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A part that throws costs no accepted task. */
class FaultyPartTest extends PoolTest {
    private final FaultyQueue queue = new FaultyQueue(100);
    private final List<PartKind> faults = new CopyOnWriteArrayList<>();

    private WiredPool watched(String settings, Parts parts) {
        WiredPool pool = wire(settings, parts);
        pool.onFault((kind, failure) -> faults.add(kind));
        return pool;
    }

    @Test
    void anOfferThatThrowsRefusesThatTaskAndNamesTheSource() {
        WiredPool pool = watched("core=1", Parts.none().withQueue(queue).withSource(PartKind.QUEUE, "bundle x.y 1.0"));
        Job blocker = occupy(pool);
        Future<String> accepted = pool.submit(() -> "kept");
        queue.failOffersAfter(0);
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("bundle x.y 1.0")
                .hasRootCauseInstanceOf(Planned.class);
        blocker.release();
        assertThat(resultOf(accepted)).isEqualTo("kept");
    }

    @Test
    void aPollThatThrowsMovesTheBacklogToTheStandInUntilANewQueueComes() {
        WiredPool pool = watched("core=1", Parts.none().withQueue(queue));
        Job blocker = occupy(pool);
        Trace trace = new Trace();
        Stream.of(1, 2, 3).map(trace::task).forEach(pool::execute);
        queue.failPolls();
        blocker.release();
        resultOf(pool.submit(trace.task(4)));
        assertThat(trace.order()).containsExactly(1, 2, 3, 4);
        eventually(() -> assertThat(faults).containsExactly(PartKind.QUEUE));

        TaskQueue repaired = TaskQueues.fifo(10);
        pool.rewire(pool.config(), Parts.none().withQueue(repaired));
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(repaired.size()).isOne();
    }

    @Test
    void shutdownNowHandsBackTheBacklogOfAQueueThatCannotPoll() {
        WiredPool pool = watched("core=1", Parts.none().withQueue(queue));
        occupy(pool);
        List<Job> backlog = executeMany(pool, 3, this::quick);
        queue.failPolls();
        assertThat(pool.shutdownNow()).isEqualTo(backlog);
    }

    @Test
    void aQueueThatCannotPollCanBeSwappedOutWithItsBacklog() {
        WiredPool pool = watched("core=1", Parts.none().withQueue(queue));
        Job blocker = occupy(pool);
        List<Job> backlog = executeMany(pool, 3, this::quick);
        queue.failPolls();
        pool.rewire(pool.config(), Parts.none());
        blocker.release();
        backlog.forEach(Job::awaitFinished);
    }

    @Test
    void aPoolSurvivesAQueueWhoseEveryMethodThrows() {
        WiredPool pool = watched("core=1", Parts.none().withQueue(queue));
        Job blocker = occupy(pool);
        queue.failEverything();
        assertThat(pool.stats().activeCount()).isOne();
        blocker.release();
        eventually(() -> assertThat(faults).contains(PartKind.QUEUE));
        assertThat(resultOf(pool.submit(() -> "alive"))).isEqualTo("alive");
    }

    @Test
    void aPolicyThatThrowsRefusesTheNewcomerOnly() {
        WiredPool pool = watched("core=1 queue.capacity=1", Parts.none().withPolicy(rejection -> {
            throw new Planned();
        }));
        Job blocker = occupy(pool);
        Future<String> accepted = pool.submit(() -> "kept");
        assertThatThrownBy(() -> pool.execute(NOTHING))
                .isInstanceOf(RejectedExecutionException.class)
                .hasRootCauseInstanceOf(Planned.class);
        assertThat(faults).containsExactly(PartKind.POLICY);
        blocker.release();
        assertThat(resultOf(accepted)).isEqualTo("kept");
    }

    static Stream<RejectionPolicy> policiesThatDoNothingButClaimOtherwise() {
        return Stream.of(rejection -> null, rejection -> Outcome.QUEUED);
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("policiesThatDoNothingButClaimOtherwise")
    void aPolicyCannotLoseATaskByItsAnswer(RejectionPolicy policy) {
        WiredPool pool = watched("core=1 queue=synchronous", Parts.none().withPolicy(policy));
        occupy(pool);
        assertRejected(() -> pool.submit(NOTHING));
    }

    @Test
    void aPolicyThatActsTwiceRunsTheTaskOnce() {
        WiredPool pool = watched("core=1 queue.capacity=1", Parts.none().withPolicy(rejection -> {
            rejection.evictAndQueue();
            return rejection.runHere();
        }));
        Job blocker = occupy(pool);
        pool.execute(NOTHING);
        Job job = quick();
        mayBeRejected(() -> pool.execute(job));
        blocker.release();
        drain(pool);
        assertThat(job.runs()).isOne();
    }

    @Test
    void aTaskThatAPolicyQueuedBeforeItThrewIsNotAlsoRefused() {
        WiredPool pool = watched("core=1 queue.capacity=1", Parts.none().withPolicy(rejection -> {
            rejection.evictAndQueue();
            throw new Planned();
        }));
        Job blocker = occupy(pool);
        pool.execute(NOTHING);
        Ledger ledger = new Ledger(1);
        ledger.offerTo(pool);
        blocker.release();
        drain(pool);
        ledger.assertBalanced();
    }

    @Test
    void aFaultListenerThatThrowsHarmsNothing() {
        WiredPool pool = wire("core=1", Parts.none().withQueue(queue));
        pool.onFault((kind, failure) -> {
            throw new Planned();
        });
        Job blocker = occupy(pool);
        Future<String> accepted = pool.submit(() -> "kept");
        queue.failPolls();
        blocker.release();
        assertThat(resultOf(accepted)).isEqualTo("kept");
    }
}
