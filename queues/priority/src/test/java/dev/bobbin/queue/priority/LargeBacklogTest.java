package dev.bobbin.queue.priority;

import static dev.bobbin.testkit.TestTasks.drain;
import static dev.bobbin.testkit.TestTasks.envelope;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.Tasks;
import dev.bobbin.testkit.TestParts;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Backlogs deep enough to fill runs and to split branches at several heights. */
class LargeBacklogTest {
    private static final int BACKLOG = 40_000;
    private static final Comparator<Runnable> URGENCY =
            Comparator.comparing(Tasks::priority).reversed().thenComparing(LargeBacklogTest::job);

    private final Random random = new Random(1);
    private final TaskQueue queue = TestParts.queue("priority", PoolConfig.UNBOUNDED);

    @ParameterizedTest
    @CsvSource({"1, 1, 0", "1, 10, 0", "1, 1000000, 0", "1, 50, 1", "1, 50, -1", "10000, 3, 0"})
    void agreesWithASortedSet(int levels, int ranks, int drift) {
        TreeSet<Runnable> model = new TreeSet<>(URGENCY.thenComparingInt(LargeBacklogTest::arrival));
        Predicate<Runnable> evictable = task -> arrival(task) % 3 != 0;
        for (int step = 0; step < 2 * BACKLOG || !model.isEmpty(); step++) {
            Job job = new Job(random.nextInt(ranks) + drift * step, Integer.toString(step));
            Runnable task = envelope(job, random.nextInt(levels), "");
            if (step % 10_000 == 0) {
                queue.remove(any -> random.nextInt(10) == 0, BACKLOG).forEach(model::remove);
                assertThat(queue.snapshot()).isEqualTo(List.copyOf(model));
            } else if (step % 2_000 == 0) {
                Runnable victim = model.descendingSet().stream()
                        .filter(evictable)
                        .max(URGENCY.thenComparingInt(other -> -arrival(other)))
                        .filter(least -> URGENCY.compare(task, least) <= 0)
                        .orElse(null);
                assertThat(queue.evict(task, evictable)).isSameAs(victim);
                model.removeIf(other -> other == victim);
            } else if (random.nextInt(5) < (step < 2 * BACKLOG ? 4 : 1)) {
                queue.offer(task);
                model.add(task);
            } else {
                assertThat(queue.poll()).isSameAs(model.pollFirst());
            }
        }
        assertThat(queue.poll()).isNull();
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 1_000_000})
    void letsGoOfTasksThatHaveLeftWhileOthersWait(int ranks) {
        for (int i = 0; i < BACKLOG; i++) {
            queue.offer(new Job(random.nextInt(ranks), "job"));
        }
        List<WeakReference<Runnable>> gone = takeOutInEveryWay();
        await().until(() -> {
            System.gc();
            return gone.stream().allMatch(task -> task.refersTo(null));
        });
        assertThat(queue.size()).isPositive().isEqualTo(BACKLOG - gone.size());
    }

    @Test
    void aCompareToThatContradictsItselfLosesNoTask() {
        Set<Runnable> waiting = new HashSet<>();
        for (int i = 0; i < BACKLOG; i++) {
            Runnable task = new Erratic(i, random);
            Runnable victim = i % 10 == 0 ? queue.evict(task, any -> true) : null;
            assertThat(victim == null || waiting.remove(victim)).isTrue();
            queue.offer(task);
            waiting.add(task);
        }
        assertThat(drain(queue)).allMatch(waiting::remove);
        assertThat(waiting).isEmpty();
    }

    private List<WeakReference<Runnable>> takeOutInEveryWay() {
        List<Runnable> gone = new ArrayList<>(queue.remove(any -> random.nextBoolean(), BACKLOG));
        for (int i = 0; i < BACKLOG / 10; i++) {
            gone.add(queue.poll());
            gone.add(queue.evict(new Job(-1, "urgent"), any -> true));
        }
        return gone.stream().map(WeakReference::new).toList();
    }

    private static Job job(Runnable task) {
        return (Job) Tasks.userObject(task);
    }

    private static int arrival(Runnable task) {
        return Integer.parseInt(job(task).name());
    }

    private record Erratic(int number, Random answers) implements Runnable, Comparable<Erratic> {
        @Override
        public void run() {}

        @Override
        public int compareTo(Erratic other) {
            return answers.nextInt(3) - 1;
        }
    }
}
