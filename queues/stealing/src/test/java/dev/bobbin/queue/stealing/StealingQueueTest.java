package dev.bobbin.queue.stealing;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestParts;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One submitter's tasks keep their order, so on one thread the queue meets the first-in-first-out contract. */
class StealingQueueTest extends FifoQueueContract {
    private static final int LANES = 8;

    @Override
    protected TaskQueue newQueue(int capacity) {
        return TestParts.queue("stealing", capacity);
    }

    @Test
    void aThreadTakesItsOwnTasksFirstAndThenSteals() throws InterruptedException {
        TaskQueue queue = new StealingQueue(PoolConfig.UNBOUNDED, LANES);
        offerFrom(1, queue, "x1", "x2");
        queue.offer(named("own"));
        assertThat(drain(queue)).map(Object::toString).containsExactly("own", "x1", "x2");
    }

    @Test
    void aThiefTakesHalfOfALaneBeforeItTurnsToItsOwn() throws InterruptedException {
        TaskQueue queue = new StealingQueue(PoolConfig.UNBOUNDED, LANES);
        offerFrom(1, queue, "x1", "x2", "x3", "x4", "x5");
        assertThat(queue.poll()).hasToString("x1");
        queue.offer(named("own"));
        assertThat(drain(queue)).map(Object::toString).containsExactly("x2", "x3", "own", "x4", "x5");
    }

    @Test
    void aWorkerThatFeedsItselfStarvesNoLane() throws InterruptedException {
        TaskQueue queue = new StealingQueue(100, LANES);
        Runnable chain = named("chain");
        queue.offer(chain);
        for (int lane = 1; lane < LANES; lane++) {
            offerFrom(lane, queue, "first", "second");
        }
        List<Runnable> others = new ArrayList<>();
        for (int poll = 0; poll < 2 * 32 * LANES; poll++) {
            Runnable task = queue.poll();
            assertThat(task == chain ? queue.offer(chain) : others.add(task)).isTrue();
        }
        assertThat(others).hasSize(2 * (LANES - 1));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1000})
    void anyLaneCanUseAllTheRoomThatOthersLeave(int capacity) throws InterruptedException {
        TaskQueue queue = new StealingQueue(capacity, LANES);
        for (int lane = 0; lane < 2 * LANES; lane++) {
            int room = capacity - queue.size();
            AtomicInteger accepted = new AtomicInteger();
            runIn(
                    lane,
                    () -> IntStream.rangeClosed(0, capacity)
                            .filter(i -> queue.offer(named("task")))
                            .forEach(i -> accepted.incrementAndGet()));
            assertThat(accepted).hasValue(room);
            IntStream.rangeClosed(0, capacity / 3).forEach(i -> queue.poll());
        }
    }

    @Test
    void aFilterThatThrowsInALaterLaneLeavesTheEarlierOnesWhole() throws InterruptedException {
        TaskQueue queue = new StealingQueue(10, LANES);
        offerFrom(1, queue, "1", "2");
        offerFrom(2, queue, "3", "four");
        assertThatThrownBy(() -> queue.remove(task -> Integer.parseInt(task.toString()) > 0, 10))
                .isInstanceOf(NumberFormatException.class);
        assertThat(queue.snapshot()).map(Object::toString).containsExactly("1", "3", "2", "four");
        assertThat(queue.remove(any -> true, 3)).map(Object::toString).containsExactly("1", "2", "3");
        assertThat(drain(queue)).map(Object::toString).containsExactly("four");
    }

    @Test
    void evictsFromTheLongestLaneThatHasAVictim() throws InterruptedException {
        TaskQueue queue = new StealingQueue(4, LANES);
        offerFrom(1, queue, "quiet");
        offerFrom(2, queue, "flood1", "flood2", "flood3");
        assertThat(queue.evict(named("new"), any -> true)).hasToString("flood1");
        assertThat(queue.evict(named("new"), task -> !task.toString().startsWith("flood")))
                .hasToString("quiet");
    }

    @Test
    void keepsADeadThreadsTasksButNotTheThread() throws InterruptedException {
        TaskQueue queue = newQueue(4);
        WeakReference<Thread> thread = new WeakReference<>(runIn(1, () -> queue.offer(named("orphan"))));
        await().until(() -> {
            System.gc();
            return thread.refersTo(null);
        });
        assertThat(queue.poll()).hasToString("orphan");
    }

    private static void offerFrom(int lane, TaskQueue queue, String... names) throws InterruptedException {
        runIn(lane, () -> Stream.of(names).forEach(name -> queue.offer(named(name))));
    }

    /** Runs a step on a thread whose lane is that many after the caller's. */
    private static Thread runIn(int lane, Runnable step) throws InterruptedException {
        Thread thread = new Thread(step);
        while ((thread.getId() - Thread.currentThread().getId() - lane) % LANES != 0) {
            thread = new Thread(step);
        }
        thread.start();
        thread.join();
        return thread;
    }
}
