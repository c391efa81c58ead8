package dev.bobbin.itests.queues;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import dev.bobbin.spi.Backoff;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code lincheck} profile raises the effort. */
public class LinearizabilityTest {
    private static final int EFFORT = Integer.getInteger("effort", 1);

    /** Races that random scenarios seldom set up: what comes first, and then what each thread calls. */
    private static final List<List<String>> RACES = List.of(
            List.of("", "offer:0", "offer:1 isEmpty poll"),
            List.of("offer:0 offer:1", "poll", "poll offer:0 offer:0"),
            List.of("offer:0 offer:1", "evictSparing:0", "poll poll offer:2"),
            List.of("offer:0", "removeAllBut:2", "offer:1 offer:1 size"));

    /** A task appears in a lane that the other thread has passed, while one that it has yet to reach loses its own. */
    private static final List<List<String>> LANE_RACES = List.of(
            List.of("offer", "offer poll offer poll", "offer poll poll isEmpty"),
            List.of("offer offer", "poll offer poll offer", "offer size offer"));

    @ParameterizedTest
    @ValueSource(classes = {Linked.class, Array.class, Priority.class, Fair.class, Adapted.class})
    void everyCallTakesEffectAtOneInstant(Class<?> queue) {
        options(QueueCalls.class, RACES).check(queue);
    }

    @Test
    void theStealingQueueIsEmptyOrFullOnlyAtSomeInstant() {
        options(UnorderedCalls.class, LANE_RACES).check(Stealing.class);
    }

    @Test
    void theSearchFindsAQueueThatChecksAndThenActs() {
        assertThatThrownBy(() -> options(QueueCalls.class, RACES)
                        .minimizeFailedScenario(false)
                        .check(Racy.class))
                .hasMessageContaining("Invalid execution results");
    }

    private static ModelCheckingOptions options(Class<?> type, List<List<String>> races) {
        ModelCheckingOptions options = new ModelCheckingOptions()
                .iterations(4 * EFFORT)
                .invocationsPerIteration(60 * EFFORT)
                .threads(EFFORT == 1 ? 2 : 3)
                .actorsPerThread(2)
                .actorsBefore(2)
                .actorsAfter(2);
        // The pause touches nothing, and Lincheck would take its counted loop for an endless one.
        options.addGuarantee(
                forClasses(Backoff.class.getName()).methods("afterCollision").ignore());
        for (List<String> race : races) {
            options.addCustomScenario(new ExecutionScenario(
                    calls(type, race.get(0)),
                    List.of(calls(type, race.get(1)), calls(type, race.get(2))),
                    calls(type, "poll poll size"),
                    null));
        }
        return options;
    }

    private static List<Actor> calls(Class<?> type, String script) {
        return Stream.of(script.split(" ", -1))
                .filter(call -> !call.isEmpty())
                .map(call -> actor(type, call.split(":", -1)))
                .toList();
    }

    private static Actor actor(Class<?> type, String[] call) {
        Method method = Stream.of(type.getMethods())
                .filter(candidate -> candidate.getName().equals(call[0]))
                .findFirst()
                .orElseThrow();
        return new Actor(method, call.length == 1 ? List.of() : List.of(Integer.valueOf(call[1])));
    }

    public static final class Linked extends QueueCalls {
        public Linked() {
            super(TaskQueues.fifo(CAPACITY));
        }
    }

    public static final class Array extends QueueCalls {
        public Array() {
            super(StockQueues.make("array", CAPACITY));
        }
    }

    public static final class Priority extends QueueCalls {
        public Priority() {
            super(StockQueues.make("priority", CAPACITY));
        }
    }

    public static final class Fair extends QueueCalls {
        public Fair() {
            super(StockQueues.make("fair", CAPACITY));
        }
    }

    public static final class Adapted extends QueueCalls {
        public Adapted() {
            super(StockQueues.make("adapted-linked", CAPACITY));
        }
    }

    public static final class Stealing extends UnorderedCalls {
        public Stealing() {
            super(StockQueues.make("stealing", QueueCalls.CAPACITY));
        }
    }

    public static final class Racy extends QueueCalls {
        public Racy() {
            super(new CheckThenAct());
        }
    }

    /** Two pollers can both take the first task. */
    private static final class CheckThenAct implements TaskQueue {
        private final TaskQueue tasks = TaskQueues.fifo(QueueCalls.CAPACITY);

        @Override
        public boolean offer(Runnable task) {
            return tasks.offer(task);
        }

        @Override
        public Runnable poll() {
            List<Runnable> seen = tasks.snapshot();
            tasks.poll();
            return seen.isEmpty() ? null : seen.get(0);
        }

        @Override
        public int size() {
            return tasks.size();
        }

        @Override
        public List<Runnable> remove(Predicate<Runnable> filter, int limit) {
            return tasks.remove(filter, limit);
        }
    }
}
