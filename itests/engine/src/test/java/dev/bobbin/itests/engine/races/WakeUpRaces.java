package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Scenario.open;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.itests.engine.races.Scenario.Counted;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task meets a worker at every step of going to sleep. */
class WakeUpRaces {
    private static final PoolConfig ONE = config("core=1 prestart=true");
    private static final PoolConfig TWO = config("core=2 prestart=true");
    private static final PoolConfig HAND_OFF = config("core=1 queue=synchronous prestart=true policy=block");
    private static final PoolConfig ONE_PLACE = config("core=1 queue.capacity=1 prestart=true policy=block");

    @AfterEach
    void allowSpinning() {
        Spinner.setEnabled(true);
    }

    @ParameterizedTest(name = "spinning {0}")
    @ValueSource(booleans = {false, true})
    void aWorkerThatIsAboutToParkTakesTheTask(boolean spinning) {
        Spinner.setEnabled(spinning);
        explore(() -> {
            WiredPool pool = open(ONE);
            pool.submit(() -> {}).get();
            pool.submit(() -> {}).get();
            finish(pool);
        });
    }

    @ParameterizedTest(name = "spinning {0}")
    @ValueSource(booleans = {false, true})
    void aWorkerThatTakesABlockingTaskLeavesTheNextToAnother(boolean spinning) {
        Spinner.setEnabled(spinning);
        explore(() -> {
            WiredPool pool = open(TWO);
            for (int round = 0; round < 2; round++) {
                Counted second = new Counted();
                Future<?> first = pool.submit(() -> {
                    second.awaitRun();
                    return null;
                });
                pool.execute(second);
                first.get();
            }
            finish(pool);
        });
    }

    @Test
    void twoProducersThatEachCountOnTheOthersWakeUpAreBothServed() {
        explore(() -> {
            WiredPool pool = open(TWO);
            CyclicBarrier barrier = new CyclicBarrier(2);
            Callable<Integer> meet = () -> pool.submit(() -> barrier.await()).get();
            Future<?> other = meanwhile(meet);
            meet.call();
            other.get();
            finish(pool);
        });
    }

    @ParameterizedTest(name = "synchronous {0}")
    @ValueSource(booleans = {false, true})
    void aSubmitterThatIsAboutToWaitForRoomIsWoken(boolean synchronous) {
        Duration wait = Duration.ofDays(1);
        explore(() -> {
            WiredPool pool = Pools.wire(
                    synchronous ? HAND_OFF : ONE_PLACE,
                    Parts.none().withPolicy(rejection -> rejection.awaitRoom(wait)));
            long start = System.nanoTime();
            pool.execute(() -> {});
            pool.execute(() -> {});
            pool.submit(() -> {}).get();
            assertThat(System.nanoTime() - start).as("simulated time").isLessThan(Scenario.NO_TIME_OUT);
            finish(pool);
        });
    }

    @Test
    void aKeyThatIsFallingIdleTakesItsNextTask() {
        explore(() -> {
            WiredPool pool = open(TWO);
            Future<?> first = pool.withKey("key").submit(() -> {});
            assertThat(pool.withKey("key").submit(first::isDone).get()).isTrue();
            finish(pool);
        });
    }

    @Test
    void theInterruptOfACancelNeverReachesTheNextTask() {
        explore(() -> {
            WiredPool pool = open(ONE);
            Future<?> cancelled = pool.submit(Thread::yield);
            Future<Boolean> next = pool.submit(() -> {
                Thread.yield();
                return Thread.interrupted();
            });
            cancelled.cancel(true);
            assertThat(next.get()).isFalse();
            finish(pool);
        });
    }

    @Test
    void aWorkerThatIsHandedATaskAsItGoesToSleepRunsIt() {
        PoolConfig config = config("core=1 max=3 queue=synchronous prestart=true");
        Spinner.setEnabled(false);
        explore(() -> {
            WiredPool pool = open(config);
            pool.submit(() -> {}).get();
            finish(pool);
        });
    }

    @Test
    void shutdownReleasesASubmitterThatIsAboutToWaitForRoom() {
        Duration wait = Duration.ofDays(1);
        Parts blocking = Parts.none().withPolicy(rejection -> rejection.awaitRoom(wait));
        Spinner.setEnabled(false);
        explore(() -> {
            WiredPool pool = Pools.wire(ONE_PLACE, blocking);
            CountDownLatch never = new CountDownLatch(1);
            pool.submit(() -> {
                never.await();
                return null;
            });
            pool.execute(() -> {});
            long start = System.nanoTime();
            Future<Integer> accepted = meanwhile(() -> new Counted().offerTo(pool.withKey("key")));
            pool.shutdown();
            assertThat(accepted.get()).isZero();
            assertThat(System.nanoTime() - start).as("simulated time").isLessThan(Scenario.NO_TIME_OUT);
            never.countDown();
            finish(pool);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"core=1 max=2 growth=eager", "core=1 max=2 queue=synchronous"})
    void aDueTimerDoesNotCountOnAWorkerThatIsJustTakingAnother(String shape) {
        PoolConfig config = config(shape + " prestart=true");
        explore(() -> {
            WiredPool pool = open(config);
            Counted second = new Counted();
            Future<?> first = pool.schedule(
                    () -> {
                        second.awaitRun();
                        return null;
                    },
                    0,
                    DAYS);
            pool.schedule(second, 0, DAYS);
            first.get();
            finish(pool);
        });
    }
}
