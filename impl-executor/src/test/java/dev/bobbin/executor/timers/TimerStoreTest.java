package dev.bobbin.executor.timers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.TimerFuture;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerStoreTest {
    private final TimerStore store = new TimerStore();

    private TimerFuture<?> add(long due) {
        TimerFuture<?> timer = new TimerFuture<>((Runnable) () -> {}, null, null, null, due, 0);
        store.add(timer);
        return timer;
    }

    private List<TimerFuture<?>> takeDue(long now) {
        List<TimerFuture<?>> due = new ArrayList<>();
        for (TimerFuture<?> timer = store.pollDue(now); timer != null; timer = store.pollDue(now)) {
            store.forget(timer);
            due.add(timer);
        }
        return due;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void behavesAsAListSortedByDueTimeAndThenByArrival(long seed) {
        Random random = new Random(seed);
        List<TimerFuture<?>> model = new ArrayList<>();
        long now = 1;
        for (int step = 0; step < 4_000; step++) {
            // Phases of growth and of decline take the array through its changes of size.
            int adds = step / 500 % 2 == 0 ? 7 : 2;
            int dice = random.nextInt(10);
            if (dice < adds) {
                model.add(add(now + random.nextInt(300)));
                model.sort(Comparator.comparingLong(timer -> timer.dueAt()));
            } else if (dice < 9 && !model.isEmpty()) {
                assertThat(store.remove(model.remove(random.nextInt(model.size()))))
                        .isTrue();
            } else {
                now += random.nextInt(5);
                long time = now;
                List<TimerFuture<?>> due =
                        model.stream().filter(timer -> timer.dueAt() <= time).toList();
                assertThat(takeDue(now)).isEqualTo(due);
                assertThat(store.nextDue()).isGreaterThan(now);
                model.removeAll(due);
                assertThat(store.matching(timer -> true)).isEqualTo(model);
            }
            assertThat(store.size()).isEqualTo(model.size());
            assertThat(store.nextDue())
                    .isLessThanOrEqualTo(
                            model.isEmpty() ? Clock.NEVER : model.get(0).dueAt());
        }
    }

    @Test
    void aTimerLeavesOnlyOnce() {
        TimerFuture<?> fired = add(1);
        TimerFuture<?> cancelled = add(2);
        takeDue(1);
        assertThat(List.of(store.remove(fired), store.remove(cancelled), store.remove(cancelled)))
                .containsExactly(false, true, false);
    }
}
