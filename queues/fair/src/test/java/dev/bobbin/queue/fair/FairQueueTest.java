package dev.bobbin.queue.fair;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.Tasks;
import dev.bobbin.testkit.FifoQueueContract;
import dev.bobbin.testkit.TestParts;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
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
    void servesTheOwnerWithTheFewestThreadsAndEqualsInTurn() {
        TaskQueue queue = newQueue(100);
        int[] threads = {3, 0, 1};
        for (int task = 0; task < 30; task++) {
            int owner = task % 3;
            queue.offer(envelope(named("task"), 0, "" + owner, () -> threads[owner]));
        }
        StringBuilder served = new StringBuilder();
        for (int poll = 0; poll < 11; poll++) {
            String owner = Tasks.owner(queue.poll());
            threads[Integer.parseInt(owner)]++;
            served.append(owner);
        }
        assertThat(queue.sharesThreads()).isTrue();
        assertThat(served).hasToString("12121021021");
    }

    @Test
    void aPollLooksNoFurtherThanTheOwnersThatAreRunning() {
        int owners = 100_000;
        int running = 8;
        TaskQueue queue = newQueue(owners);
        AtomicInteger looks = new AtomicInteger();
        for (int owner = 0; owner < owners; owner++) {
            int threads = owner < running ? 1 : 0;
            queue.offer(envelope(named("task"), 0, "owner" + owner, () -> looks.incrementAndGet() * threads));
        }
        assertThat(drain(queue)).hasSize(owners);
        assertThat(looks.get()).isLessThanOrEqualTo(owners * (running + 1));
    }

    @Test
    void ownersThatAreMadeUpDoNotLiftTheBound() {
        TaskQueue queue = newQueue(100);
        IntStream.range(0, 5000).forEach(owner -> queue.offer(envelope(named("task"), 0, "request" + owner)));
        assertThat(queue.size()).isEqualTo(2 * 100 + 1024);
    }

    @Test
    void removesAnyChoiceOfTasksFromManyOwners() {
        TaskQueue queue = newQueue(10_000);
        Random random = new Random(1);
        List<Runnable> waiting = new ArrayList<>();
        for (int round = 0; round < 200; round++) {
            for (int i = random.nextInt(40); i > 0; i--) {
                Runnable task = envelope(named("task"), 0, "owner" + random.nextInt(1 + round));
                assertThat(queue.offer(task) && waiting.add(task)).isTrue();
            }
            assertThat(queue.remove(any -> random.nextInt(4) == 0, random.nextInt(30)))
                    .allMatch(waiting::remove);
            assertThat(queue.snapshot()).containsExactlyInAnyOrderElementsOf(waiting);
        }
        assertThat(drain(queue)).containsExactlyInAnyOrderElementsOf(waiting);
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
