package dev.bobbin.executor.liveness;

import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.FaultyQueue;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Waits;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.spi.TaskQueue;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * No task waits while a worker sleeps. Every test stops submitting before it waits, since one more task would wake a
 * worker and hide a lost wake-up. The build also runs this class with the JVM told of 1 and of 32 processors.
 */
@Tag("liveness")
class LivenessTest extends PoolTest {
    private static final int ROUNDS = Integer.getInteger("test.rounds", 300);
    private static final List<String> QUEUES = List.of("linked", "array", "priority", "fair", "stealing");

    private final SplittableRandom random = new SplittableRandom(7);

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "{0}, spinning {1}")
    @MethodSource("everyQueueWithAndWithoutSpinning")
    @interface Everywhere {}

    static Stream<Arguments> everyQueueWithAndWithoutSpinning() {
        return QUEUES.stream().flatMap(queue -> Stream.of(Arguments.of(queue, true), Arguments.of(queue, false)));
    }

    @AfterEach
    void allowSpinning() {
        Spinner.setEnabled(true);
    }

    private ManagedPool open(String queue, boolean spinning, String shape) {
        Spinner.setEnabled(spinning);
        return open(shape + " queue=" + queue);
    }

    /** Busies the thread for a random time, so that the next task meets a worker at any step of going idle. */
    private void jitter(long atMostNanos) {
        long end = System.nanoTime() + random.nextLong(1 + (atMostNanos >> random.nextInt(8)));
        while (System.nanoTime() < end) {
            Thread.onSpinWait();
        }
    }

    @Everywhere
    void oneTaskAtATimeAlwaysRuns(String queue, boolean spinning) {
        for (String shape : List.of("core=1", "core=3")) {
            ManagedPool pool = open(queue, spinning, shape);
            for (int round = 0; round < 4 * ROUNDS; round++) {
                resultOf(pool.submit(NOTHING));
                jitter(60_000);
            }
        }
    }

    @Everywhere
    void asManyTasksAsWorkersMeetAtABarrier(String queue, boolean spinning) {
        meetAtBarriers(open(queue, spinning, "core=4 prestart=true"));
    }

    @ParameterizedTest
    @CsvSource({
        "true,preset=cached",
        "false,preset=cached",
        "true,core=0 max=4 growth=eager",
        "false,core=0 max=4 growth=eager"
    })
    void aPoolThatGrowsOnDemandFindsAThreadForEveryTaskAtABarrier(boolean spinning, String shape) {
        Spinner.setEnabled(spinning);
        meetAtBarriers(open(shape + " keepAlive=1ms"));
    }

    private void meetAtBarriers(ManagedPool pool) {
        for (int round = 0; round < ROUNDS; round++) {
            CyclicBarrier barrier = new CyclicBarrier(4);
            Callable<Integer> meet = barrier::await;
            Stream.generate(() -> pool.submit(meet)).limit(4).toList().forEach(Waits::resultOf);
            jitter(60_000);
        }
    }

    @Everywhere
    void aParentThatWaitsForItsChildIsServed(String queue, boolean spinning) {
        ManagedPool pool = open(queue, spinning, "core=2 prestart=true");
        for (int round = 0; round < 2 * ROUNDS; round++) {
            resultOf(pool.submit(() -> pool.submit(NOTHING).get()));
            jitter(60_000);
        }
    }

    @Everywhere
    void aTaskBehindABurstThatEndsInABlockedWorkerIsServed(String queue, boolean spinning) {
        ManagedPool pool = open(queue, spinning, "core=2 prestart=true");
        for (int round = 0; round < ROUNDS / 3; round++) {
            Job blocked = new Job("blocked");
            IntStream.range(0, random.nextInt(500)).forEach(i -> pool.execute(NOTHING));
            pool.execute(blocked);
            resultOf(pool.submit(blocked::release));
        }
    }

    @Everywhere
    void aTaskSubmittedAsTheLastWorkerExpiresRuns(String queue, boolean spinning) {
        for (String shape : List.of("core=0 max=1 keepAlive=0ms", "core=1 coreTimeout=true keepAlive=PT0.00005S")) {
            ManagedPool pool = open(queue, spinning, shape);
            for (int round = 0; round < ROUNDS; round++) {
                resultOf(pool.submit(NOTHING));
                jitter(300_000);
            }
        }
    }

    @Everywhere
    void aSubmitterThatWaitsForRoomIsAlwaysWoken(String queue, boolean spinning) {
        ManagedPool pool = open(queue, spinning, "core=1 queue.capacity=1 policy=block policy.timeout=1h");
        Caller.running(() -> IntStream.range(0, 4 * ROUNDS).forEach(i -> pool.execute(NOTHING)))
                .result();
        drain(pool);
        assertThat(pool.stats().completedCount()).isEqualTo(4L * ROUNDS);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTimerSetAsTheTimerThreadLeavesFires(boolean spinning) {
        ManagedPool pool = open("linked", spinning, "core=0 max=1 keepAlive=0ms");
        for (int round = 0; round < ROUNDS; round++) {
            resultOf(pool.schedule(NOTHING, random.nextInt(100), MICROSECONDS));
            jitter(100_000);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aKeyThatIsJustFallingIdleTakesItsNextTask(boolean spinning) {
        ManagedPool pool = open("linked", spinning, "core=2");
        for (int round = 0; round < 4 * ROUNDS; round++) {
            resultOf(pool.withKey("key").submit(NOTHING));
            jitter(5_000);
        }
    }

    @Test
    void aSubmitterThatWaitsForRoomIsWokenThoughItParksInsideTheQueue() {
        Spinner.setEnabled(false);
        // As waiting for a lock does, this uses up any unpark that the thread has been sent.
        TaskQueue contended = new FaultyQueue(1).afterEachRefusal(() -> LockSupport.parkNanos(50_000));
        ManagedPool pool =
                open("core=1 policy=block policy.timeout=1h", Parts.none().withQueue(contended));
        Caller.running(() -> IntStream.range(0, ROUNDS).forEach(i -> pool.execute(() -> jitter(2_000_000))))
                .result();
    }
}
