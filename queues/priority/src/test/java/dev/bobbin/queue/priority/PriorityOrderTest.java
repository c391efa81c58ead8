package dev.bobbin.queue.priority;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static dev.bobbin.testkit.TestTasks.named;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.Tasks;
import dev.bobbin.testkit.TestParts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PriorityOrderTest {
    private static final Duration AGING = Duration.ofSeconds(1);

    private final AtomicLong clock = new AtomicLong(Long.MAX_VALUE - 5);
    private TaskQueue queue = new PriorityTaskQueue(PoolConfig.UNBOUNDED, Duration.ZERO, () -> {
        throw new AssertionError("read the clock while aging is off");
    });

    @Test
    void ordersByPriorityThenComparableThenArrival() {
        offer(
                at(0, new Job(2, "e")),
                at(Integer.MIN_VALUE, "g"),
                new Job(1, "c"),
                at(0, new Job(2, "f")),
                at(0, new Job(1, "d")),
                at(5, new Job(9, "b")),
                at(Integer.MAX_VALUE, "a"));
        assertThat(order()).isEqualTo("abcdefg");
        assertThat(queue.ordersByPriority()).isTrue();
    }

    @Test
    void plainTasksKeepTheirPlacesAmongComparableOnes() {
        offer(new Job(2, "c"), named("b"), new Job(1, "a"), named("d"));
        assertThat(order()).isEqualTo("abcd");
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 10, 100, 1_000_000})
    void agreesWithASortedListWhateverTheNumberOfLevels(int levels) {
        Random random = new Random(levels);
        List<Runnable> model = new ArrayList<>();
        Comparator<Runnable> order =
                Comparator.comparing(Tasks::priority).reversed().thenComparing(task -> (Job) Tasks.userObject(task));
        for (int step = 0; step < 20_000; step++) {
            int choice = random.nextInt(20);
            Runnable task = at(random.nextInt(levels) - levels / 2, new Job(random.nextInt(3), "job" + step));
            if (model.isEmpty() || choice < (step / 1000 % 2 == 0 ? 13 : 7)) {
                offer(task);
                model.add(task);
                model.sort(order);
            } else if (choice == 18) {
                Runnable least = Collections.max(model, order);
                Runnable oldest = model.stream()
                        .filter(other -> order.compare(other, least) == 0)
                        .findFirst()
                        .orElseThrow();
                Runnable victim = order.compare(task, least) > 0 ? null : oldest;
                assertThat(queue.evict(task, any -> true)).isSameAs(victim);
                model.remove(victim);
            } else if (choice == 19) {
                model.removeAll(queue.remove(any -> random.nextInt(30) == 0, 3));
                assertThat(queue.snapshot()).isEqualTo(model);
            } else {
                assertThat(queue.poll()).isSameAs(model.remove(0));
            }
        }
    }

    @Test
    void refusesATaskThatCannotBeComparedAndKeepsTheRest() {
        offer(new Job(2, "b"), new Job(1, "a"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.offer(new Fickle(0, new AtomicInteger(99))))
                .withMessageContainingAll("Fickle", "Job")
                .withCauseInstanceOf(ClassCastException.class);
        assertThat(order()).isEqualTo("ab");
    }

    @Test
    void refusesEvenTheFirstTaskIfItsCompareToThrows() {
        assertThatIllegalArgumentException().isThrownBy(() -> queue.offer(new Fickle(0, new AtomicInteger())));
        offer(new Job(1, "a"));
        assertThat(order()).isEqualTo("a");
    }

    @Test
    void aCompareToThatStartsThrowingHarmsNoAcceptedTask() {
        AtomicInteger comparisons = new AtomicInteger(1000);
        IntStream.of(5, 3, 8, 1, 9, 2, 7).forEach(rank -> offer(new Fickle(rank, comparisons)));
        comparisons.set(1);
        assertThatIllegalArgumentException().isThrownBy(() -> queue.offer(new Fickle(4, comparisons)));
        assertThat(queue.remove(task -> task.toString().equals("7"), 1)).hasSize(1);
        assertThat(order()).isEqualTo("123589");
    }

    @Test
    void evictsTheOldestOfTheLeastUrgentTasksThatMayBeEvicted() {
        offer(at(9, "a"), at(1, "b"), at(1, "c"), at(0, "d"));
        assertThat(queue.evict(at(1, "new"), task -> Tasks.priority(task) != 0)).hasToString("[b]");
        assertThat(order()).isEqualTo("acd");
    }

    @Test
    void evictsNothingForTheLeastUrgentNewcomer() {
        offer(at(1, new Job(1, "a")));
        assertThat(queue.evict(at(0, "lower"), any -> true)).isNull();
        assertThat(queue.evict(at(1, new Job(2, "later")), any -> true)).isNull();
    }

    @Test
    void evictsNothingForANewcomerThatWouldBeRefused() {
        offer(new Job(1, "a"), at(-1, "b"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue.evict(new Fickle(0, new AtomicInteger()), any -> true));
        assertThat(order()).isEqualTo("ab");
    }

    @Test
    void forgetsTheLevelsOfTasksThatHaveLeft() {
        Levels levels = new Levels();
        IntStream.range(0, 100_000).forEach(i -> levels.add(i * 7919 % 100_003, named("task"), null, i == 0));
        IntStream.range(0, 100_000).forEach(i -> levels.takeMostUrgent());
        assertThat(Stream.iterate(levels.lowest(), level -> level != null, level -> level.higher))
                .hasSizeLessThanOrEqualTo(64);
    }

    @Test
    void agingRaisesAWaitingTaskOneLevelEachPeriod() {
        queue = new PriorityTaskQueue(10, AGING, clock::get);
        offer(at(0, "c"));
        clock.addAndGet(AGING.toNanos() - 1);
        offer(at(1, "a"));
        clock.addAndGet(AGING.toNanos() + 1);
        offer(at(2, "d"), at(3, "b"));
        assertThat(order()).isEqualTo("abcd");
    }

    @Test
    void agingLetsATaskThroughASteadyStreamOfUrgentOnes() {
        queue = new PriorityTaskQueue(10, AGING, clock::get);
        Runnable patient = at(0, new Job(9, "patient"));
        offer(patient);
        int overtakers = 0;
        for (; overtakers < 1000; overtakers++) {
            offer(at(5, new Job(0, "urgent")));
            if (queue.poll() == patient) {
                break;
            }
            clock.addAndGet(AGING.toNanos() / 10);
        }
        // Five periods to draw level, and one more to pass the tasks that sort before it.
        assertThat(overtakers).isEqualTo(60);
    }

    @Test
    void theProviderReadsAging() {
        queue = TestParts.queue("priority", Map.of("queue.aging", "1ns"));
        offer(at(0, "a"));
        long offered = System.nanoTime();
        await().until(() -> System.nanoTime() - offered > 1000);
        offer(at(100, "b"));
        assertThat(order()).isEqualTo("ab");
    }

    private static Runnable at(int priority, Object task) {
        return envelope(task instanceof String name ? named(name) : task, priority, "");
    }

    private void offer(Runnable... tasks) {
        for (Runnable task : tasks) {
            assertThat(queue.offer(task)).isTrue();
        }
    }

    private String order() {
        return String.join(
                "",
                drain(queue).stream()
                        .map(task -> Tasks.userObject(task).toString())
                        .toList());
    }

    /** Compares until its allowance is used up, and then throws. */
    private record Fickle(int rank, AtomicInteger allowance) implements Runnable, Comparable<Fickle> {
        @Override
        public void run() {}

        @Override
        public int compareTo(Fickle other) {
            if (allowance.getAndDecrement() <= 0) {
                throw new IllegalStateException("no more comparing");
            }
            return Integer.compare(rank, other.rank);
        }

        @Override
        public String toString() {
            return Integer.toString(rank);
        }
    }
}
