package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.promptly;
import static java.util.concurrent.TimeUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Route;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each job here takes a moment if its cost follows its size, and outlasts the wait if it grows with the square. */
class ScaleTest extends PoolTest {
    private static final int MANY = 200_000;

    private ManagedPool busy(String settings) {
        ManagedPool pool = open("core=1 " + settings);
        occupy(pool);
        return pool;
    }

    private static void cancelNewestFirst(Supplier<Future<?>> submission) {
        promptly(() -> {
            List<Future<?>> futures = Stream.generate(submission).limit(MANY).toList();
            IntStream.range(0, MANY).forEach(i -> futures.get(MANY - 1 - i).cancel(false));
        });
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "KEY", "LIMITED_OWNER"})
    void cancellingManyWaitingFutures(Route route) {
        ManagedPool pool = busy("queue.capacity=unbounded");
        PoolView view = route.into(pool);
        cancelNewestFirst(() -> view.submitCompletable(() -> 1));
        pool.purge();
        assertThat(pool.stats().queueSize()).isZero();
    }

    @Test
    void cancellingManyTimers() {
        ManagedPool pool = busy("queue.capacity=1");
        cancelNewestFirst(() -> pool.withKey("key").schedule(NOTHING, 1, DAYS));
        assertThat(pool.stats().timerCount()).isZero();
    }

    @ParameterizedTest
    @EnumSource(names = {"QUEUE", "KEY"})
    void manyNewcomersAtALargeFullQueue(Route route) {
        for (String policy : List.of("discard", "discard-oldest")) {
            ManagedPool pool = busy("queue.capacity=" + MANY / 2 + " policy=" + policy);
            PoolView view = route.into(pool);
            promptly(() -> IntStream.range(0, MANY).forEach(i -> view.submit(NOTHING)));
            assertThat(pool.stats().rejectedCount()).isEqualTo(MANY / 2);
        }
    }

    @Test
    void manyEvictionsAmongManyKeys() {
        ManagedPool pool = busy("queue.capacity=" + MANY / 2 + " policy=discard-oldest");
        promptly(() -> IntStream.range(0, MANY).forEach(i -> pool.withKey(i / 2).execute(NOTHING)));
        assertThat(pool.stats().evictedCount()).isEqualTo(MANY / 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"linked", "fair"})
    void manyOwnersWithALimit(String queue) {
        ManagedPool pool = open("core=1 owner.maxThreads=1 queue.capacity=unbounded queue=" + queue);
        Job blocker = occupy(pool);
        promptly(() -> IntStream.range(0, MANY)
                .forEach(i -> pool.withOwner("tenant " + i / 2).execute(NOTHING)));
        blocker.release();
        drain(pool);
        assertThat(pool.stats().completedCount()).isEqualTo(MANY + 1);
    }
}
