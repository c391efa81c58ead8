package dev.bobbin.queue.fair;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.Tasks;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestParts;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FairQueueTest extends FifoQueueContract {
    @Override
    protected TaskQueue newQueue(int capacity) {
        return TestParts.queue("fair", capacity);
    }

    @Test
    void takesTurnsBetweenOwnersAndKeepsEachOwnersOrder() {
        TaskQueue queue = newQueue(10);
        offer(queue, "x1", "x2", "x3", "x4", "y1", "y2", "z1");
        assertThat(names(queue.snapshot())).containsExactly("x1", "y1", "z1", "x2", "y2", "x3", "x4");
        assertThat(names(drain(queue))).containsExactly("x1", "y1", "z1", "x2", "y2", "x3", "x4");
    }

    @Test
    void admitsAnOwnerUpToItsShareWhileAnotherFillsTheQueue() {
        TaskQueue queue = newQueue(100);
        assertThat(flood(queue, "x")).isEqualTo(100);
        assertThat(flood(queue, "y")).isEqualTo(50);
        assertThat(flood(queue, "x")).isZero();
        assertThat(drain(queue)).hasSize(150);
    }

    @Test
    void returnsToItsCapacityWhileBothOwnersFlood() {
        TaskQueue queue = newQueue(100);
        for (int turn = 0; turn < 200; turn++) {
            queue.poll();
            flood(queue, "x");
            flood(queue, "y");
        }
        assertThat(queue.size()).isEqualTo(100);
        assertThat(queue.snapshot())
                .filteredOn(task -> Tasks.owner(task).equals("y"))
                .hasSize(50);
    }

    @Test
    void staysBoundedAndShutsNobodyOutWhenManyOwnersFlood() {
        TaskQueue queue = newQueue(100);
        for (int owner = 0; owner < 40; owner++) {
            assertThat(flood(queue, "owner" + owner)).isPositive();
        }
        assertThat(queue.size()).isLessThanOrEqualTo(2 * 100 + 40);
    }

    @Test
    void evictsOnlyFromTheNewcomersOwnerAndOnlyOneTask() {
        TaskQueue queue = newQueue(2);
        offer(queue, "y1", "y2", "x1");
        assertThat(queue.offer(owned("y3"))).isFalse();
        assertThat(queue.evict(owned("x2"), task -> !Tasks.owner(task).equals("x")))
                .isNull();
        assertThat(queue.evict(owned("y3"), any -> true)).hasToString("[y1]");
        offer(queue, "y3");
        assertThat(queue.offer(owned("y4"))).isFalse();
        assertThat(names(drain(queue))).containsExactly("y2", "x1", "y3");
    }

    @Test
    void goesOnTakingTurnsAfterAnOwnersTasksAreRemoved() {
        TaskQueue queue = newQueue(10);
        offer(queue, "x1", "x2", "y1", "y2", "z1", "z2");
        queue.remove(task -> Tasks.owner(task).equals("y"), Integer.MAX_VALUE);
        offer(queue, "y3");
        assertThat(names(drain(queue))).containsExactly("x1", "z1", "y3", "x2", "z2");
    }

    private static Runnable owned(String name) {
        return envelope(named(name), 0, name.substring(0, 1));
    }

    private static void offer(TaskQueue queue, String... names) {
        for (String name : names) {
            assertThat(queue.offer(owned(name))).as(name).isTrue();
        }
    }

    private static int flood(TaskQueue queue, String owner) {
        return (int) IntStream.range(0, 300)
                .filter(i -> queue.offer(envelope(named("flood"), 0, owner)))
                .count();
    }

    private static List<String> names(List<Runnable> tasks) {
        return tasks.stream().map(task -> Tasks.userObject(task).toString()).toList();
    }
}
