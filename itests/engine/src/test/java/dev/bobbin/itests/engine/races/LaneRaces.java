package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.itests.engine.races.Scenario.finish;
import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Scenario.meanwhileRun;
import static dev.bobbin.itests.engine.races.Schedules.explore;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.itests.engine.races.Scenario.Counted;
import dev.bobbin.spi.Rejection;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A task that waits for its key or its owner meets whatever else ends the one ahead of it, or the pool. */
class LaneRaces {
    private static final PoolConfig ONE = config("core=1 prestart=true");
    private static final PoolConfig TWO = config("core=2 prestart=true");
    private static final PoolConfig LIMITED = config("core=2 prestart=true owner.maxThreads=1");

    /** Counts how many tasks are inside at once. */
    private static final class Overlap implements Runnable {
        final AtomicInteger inside = new AtomicInteger();
        final AtomicInteger most = new AtomicInteger();

        @Override
        public void run() {
            most.accumulateAndGet(inside.incrementAndGet(), Math::max);
            inside.decrementAndGet();
        }
    }

    private static PoolView lane(PoolView pool, String by) {
        PoolView keyed = by.contains("key") ? pool.withKey("key") : pool;
        return by.contains("owner") ? keyed.withOwner("tenant") : keyed;
    }

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest(name = "by {0}")
    @ValueSource(strings = {"key", "owner", "key and owner"})
    @interface EveryLane {}

    @EveryLane
    void twoSubmittersToOneLaneNeverOverlapAndLeaveNothingBehind(String by) {
        explore(() -> {
            WiredPool pool = Scenario.open(LIMITED);
            Overlap task = new Overlap();
            Future<?> other = meanwhile(() -> lane(pool, by).submit(task).get());
            lane(pool, by).execute(task);
            lane(pool, by).submit(task).get();
            other.get();
            finish(pool);
            assertThat(task.most).hasValue(1);
            assertThat(pool.activity().owners()).isEmpty();
        });
    }

    @EveryLane
    void aTaskThatEntersALaneAsThePoolShutsDownRunsOrIsRefused(String by) {
        explore(() -> {
            WiredPool pool = Scenario.open(LIMITED);
            Counted task = new Counted();
            Future<Integer> other = meanwhile(() -> task.offerTo(lane(pool, by)));
            Future<Integer> third = meanwhile(() -> task.offerTo(lane(pool, by)));
            finish(pool);
            int runs = task.runs();
            assertThat(runs).isEqualTo(other.get() + third.get());
        });
    }

    @EveryLane
    void shutdownNowHandsBackWhatDoesNotRun(String by) {
        explore(() -> {
            WiredPool pool = Scenario.open(LIMITED);
            Counted task = new Counted();
            int accepted = task.offerTo(lane(pool, by)) + task.offerTo(lane(pool, by));
            Future<Integer> other = meanwhile(() -> task.offerTo(lane(pool, by)));
            int handedBack = pool.shutdownNow().size();
            finish(pool);
            assertThat(task.runs() + handedBack).isEqualTo(accepted + other.get());
        });
    }

    @EveryLane
    void theFollowerOfATaskThatIsCancelledAsThePoolShutsDownRuns(String by) {
        explore(() -> {
            WiredPool pool = Scenario.open(LIMITED);
            Future<?> head = lane(pool, by).submitCompletable(() -> 1);
            Counted follower = new Counted();
            follower.offerTo(lane(pool, by));
            Future<?> canceller = meanwhile(() -> head.cancel(false));
            finish(pool);
            assertThat(follower.runs()).isOne();
            canceller.get();
        });
    }

    @Test
    void theFollowerOfATaskThatItsCallerRunsSurvivesShutdown() {
        PoolConfig config = config("core=1 queue.capacity=1 prestart=true");
        explore(() -> {
            WiredPool pool = Pools.wire(config, Parts.none().withPolicy(Rejection::runHere));
            CountDownLatch filled = new CountDownLatch(1);
            Counted started = new Counted();
            pool.submit(() -> {
                started.run();
                filled.await();
                return null;
            });
            started.awaitRun();
            Future<?> filler = pool.submit(() -> {});
            Counted follower = new Counted();
            List<Future<?>> stopper = new ArrayList<>();
            pool.withKey("key")
                    .submit(() -> {
                        filled.countDown();
                        filler.get();
                        pool.withKey("key").execute(follower);
                        return stopper.add(meanwhile(() -> {
                            finish(pool);
                            return null;
                        }));
                    })
                    .get();
            stopper.get(0).get();
            assertThat(follower.runs()).isOne();
        });
    }

    @Test
    void aLimitThatComesAndGoesStrandsNoTask() {
        explore(() -> {
            WiredPool pool = Scenario.open(TWO);
            PoolView tenant = pool.withOwner("tenant");
            Future<?> editor = meanwhileRun(() -> List.of(LIMITED, TWO, LIMITED).forEach(pool::reconfigure));
            List<Future<?>> tasks = List.of(tenant.submit(() -> {}), tenant.submit(() -> {}), tenant.submit(() -> {}));
            for (Future<?> task : tasks) {
                task.get();
            }
            editor.get();
            tenant.submit(() -> {}).get();
            finish(pool);
            assertThat(pool.activity().owners()).isEmpty();
        });
    }

    @Test
    void aLimitHoldsForEveryTaskThatIsSubmittedAfterIt() {
        explore(() -> {
            WiredPool pool = Scenario.open(TWO);
            PoolView tenant = pool.withOwner("tenant");
            Overlap task = new Overlap();
            tenant.execute(task);
            pool.reconfigure(LIMITED);
            tenant.submit(task).get();
            finish(pool);
            assertThat(task.most).hasValue(1);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"queue.capacity=1", "queue=synchronous", "owner.maxQueued=1", "queue=fair queue.capacity=1"})
    void submittersThatWaitForALaneAreWoken(String bound) {
        PoolConfig config = config("core=2 prestart=true owner.maxThreads=1 policy=block policy.timeout=1d " + bound);
        explore(() -> {
            ManagedPool pool = Pools.create(config);
            long start = System.nanoTime();
            List<Future<?>> submitters = new ArrayList<>();
            for (String by : List.of("key", "owner", "key and owner")) {
                submitters.add(meanwhile(() -> {
                    lane(pool, by).execute(() -> {});
                    return lane(pool, by).submit(() -> {}).get();
                }));
            }
            for (Future<?> submitter : submitters) {
                submitter.get();
            }
            assertThat(System.nanoTime() - start).as("simulated time").isLessThan(Scenario.NO_TIME_OUT);
            finish(pool);
        });
    }

    @EveryLane
    void aDueTimerThatIsCancelledInItsLaneFreesIt(String by) {
        explore(() -> {
            WiredPool pool = Scenario.open(LIMITED);
            Lease lease = pool.lease("consumer");
            lane(lease, by).execute(() -> {});
            Future<?> timer = lane(lease, by).schedule(() -> {}, 0, DAYS);
            Future<?> canceller = meanwhile(() -> timer.cancel(false));
            lane(pool, by).submit(() -> {}).get();
            canceller.get();
            finish(lease);
            finish(pool);
        });
    }

    @Test
    void aKeyKeepsItsOrderThroughASwap() {
        PoolConfig swapped = config("core=2 queue=priority queue.capacity=2");
        explore(() -> {
            WiredPool pool = Scenario.open(ONE);
            List<Integer> order = new ArrayList<>();
            Future<?> editor = meanwhileRun(() -> pool.reconfigure(swapped));
            pool.withKey("key").execute(() -> order.add(1));
            pool.withKey("key").submit(() -> order.add(2)).get();
            editor.get();
            assertThat(order).containsExactly(1, 2);
            finish(pool);
        });
    }
}
