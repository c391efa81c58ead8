package dev.bobbin.executor.swap;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.failureOf;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.FaultyQueue;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Trace;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Replacing the queue of a running pool. */
class QueueSwapTest extends PoolTest {
    private static final List<String> STORING = List.of("linked", "array", "priority", "fair");

    private final Trace trace = new Trace();

    static Stream<Arguments> pairs() {
        return STORING.stream()
                .flatMap(from -> Stream.concat(STORING.stream(), Stream.of("synchronous"))
                        .map(to -> Arguments.of(from, to)));
    }

    private void enqueue(Executor pool, int from, int to) {
        IntStream.range(from, to).mapToObj(trace::task).forEach(pool::execute);
    }

    private void assertRanInOrder(ManagedPool pool, int tasks) {
        drain(pool);
        assertThat(trace.order()).isEqualTo(IntStream.range(0, tasks).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void aBacklogLargerThanTheNewCapacityAllStaysInOrder(String from, String to) {
        ManagedPool pool = open("core=1 queue.capacity=20 queue=" + from);
        Job blocker = occupy(pool);
        enqueue(pool, 0, 20);
        pool.reconfigure(config("core=1 queue=" + to + (to.equals("synchronous") ? "" : " queue.capacity=3")));
        assertThat(pool.stats().queueSize()).isEqualTo(20);
        assertThat(pool.stats().rejectedCount()).isZero();
        assertRejected(() -> pool.execute(NOTHING));
        blocker.release();
        assertRanInOrder(pool, 20);
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked", "array", "priority", "fair"})
    void theQueueCountsAsFullUntilTheBacklogIsUnderTheNewCapacity(String queue) {
        ManagedPool pool = open("core=1");
        List<Job> jobs = executeMany(pool, 6, this::held);
        change(pool, "queue.capacity=2 queue=" + queue);
        for (int running = 0; running < 4; running++) {
            jobs.get(running).awaitStarted();
            assertRejected(() -> pool.execute(NOTHING));
            jobs.get(running).release();
        }
        jobs.get(4).awaitStarted();
        pool.execute(NOTHING);
        assertRejected(() -> pool.execute(NOTHING));
    }

    @Test
    void aLargerCapacityAppliesAtOnceAndAnExcessBacklogKeepsItsPlace() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        enqueue(pool, 0, 5);
        change(pool, "queue.capacity=1");
        change(pool, "queue=array queue.capacity=8");
        enqueue(pool, 5, 8);
        assertRejected(() -> pool.execute(NOTHING));
        blocker.release();
        assertRanInOrder(pool, 8);
    }

    @Test
    void prioritiesTakeEffectOnceTheQueueOrdersByThem() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        IntStream.range(0, 5).forEach(priority -> pool.withPriority(priority).submit(trace.task(4 - priority)));
        change(pool, "queue=priority");
        blocker.release();
        assertRanInOrder(pool, 5);
    }

    @Test
    void aBacklogThatTheNewQueueCannotTakeRefusesTheWholeEdit() {
        WiredPool pool = wire("core=1", Parts.none());
        PoolConfig before = pool.config();
        Job blocker = occupy(pool);
        enqueue(pool, 0, 5);
        FaultyQueue picky = new FaultyQueue(100).failOffersAfter(2);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> pool.rewire(config("core=4"), Parts.none().withQueue(picky)))
                .withMessageContaining("thrown on purpose");
        assertThat(pool.config()).isEqualTo(before);
        assertThat(pool.stats().poolSize()).isOne();
        enqueue(pool, 5, 7);
        blocker.release();
        assertRanInOrder(pool, 7);
    }

    @Test
    void anEditThatNamesAMissingPartChangesNothing() {
        ManagedPool pool = open("core=1");
        PoolConfig before = pool.config();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> change(pool, "core=2 queue=array policy=nonesuch"))
                .withMessageContaining("nonesuch");
        assertThatNullPointerException().isThrownBy(() -> pool.reconfigure(null));
        assertThat(pool.config()).isEqualTo(before);
    }

    @Test
    void equalSettingsChangeNothing() {
        ManagedPool pool = open("core=1");
        Thread worker = resultOf(pool.submit(Thread::currentThread));
        pool.reconfigure(config("core=1"));
        assertThat(resultOf(pool.submit(Thread::currentThread))).isSameAs(worker);
    }

    @Test
    void aQueueGivenAsAnInstanceStaysThroughOtherEdits() {
        TaskQueue own = TaskQueues.fifo(10);
        ManagedPool pool = open("core=1", Parts.none().withQueue(own));
        change(pool, "keepAlive=1s policy=discard");
        occupy(pool);
        pool.execute(NOTHING);
        assertThat(own.size()).isOne();
    }

    @Test
    void countersTimersAndViewsCarryOn() {
        ManagedPool pool = open("core=1");
        ExecutorService view = pool.withPriority(1);
        failureOf(pool.submit(new Planned().asCallable()));
        Future<?> timer = pool.schedule(NOTHING, 1, DAYS);
        change(pool, "name=renamed queue=priority policy=discard timing=all");
        resultOf(view.submit(NOTHING));
        assertThat(pool.name()).isEqualTo("renamed");
        assertThat(pool.shutdownNow()).containsExactly((Runnable) timer);
        awaitTerminated(pool);
        assertThat(pool.stats())
                .extracting(PoolStats::completedCount, PoolStats::failedCount)
                .containsExactly(2L, 1L);
    }

    @Test
    void anExcessBacklogIsNotEvictedAndIsHandedBackInOrder() {
        ManagedPool pool = open("core=1");
        occupy(pool);
        List<Job> backlog = executeMany(pool, 6, this::quick);
        pool.reconfigure(config("core=1 queue=synchronous policy=discard-oldest"));
        mayBeRejected(() -> pool.execute(NOTHING));
        assertThat(pool.shutdownNow()).isEqualTo(backlog);
    }

    @Test
    void aSwapAfterShutdownKeepsTheBacklog() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        enqueue(pool, 0, 5);
        pool.shutdown();
        change(pool, "queue=array queue.capacity=2 factory.prefix=late");
        blocker.release();
        assertRanInOrder(pool, 5);
    }

    @Test
    void aTaskCanSwapTheQueueOfItsOwnPool() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        pool.execute(() -> change(pool, "queue=priority"));
        enqueue(pool, 0, 5);
        blocker.release();
        assertRanInOrder(pool, 5);
    }

    @Test
    void takingATaskOutOfAnExcessBacklogMakesNoRoom() {
        ManagedPool pool = open("core=1");
        Job blocker = occupy(pool);
        enqueue(pool, 0, 5);
        pool.execute(NOTHING);
        change(pool, "queue.capacity=2");
        assertThat(pool.remove(NOTHING)).isTrue();
        assertRejected(() -> pool.execute(NOTHING));
        blocker.release();
        assertRanInOrder(pool, 5);
    }
}
