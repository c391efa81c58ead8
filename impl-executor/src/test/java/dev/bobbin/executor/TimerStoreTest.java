package dev.bobbin.executor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimerStoreTest {
    private final Terms terms = ((Pool) Pools.wire(PoolConfig.builder("timers").build(), Parts.none())).terms();
    private final TimerStore store = new TimerStore();

    private TimerFuture<?> add(long due) {
        TimerFuture<?> timer = new TimerFuture<>((Runnable) () -> {}, null, terms, due, 0);
        store.add(timer);
        return timer;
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
                model.sort(Comparator.comparingLong(timer -> timer.due));
            } else if (dice < 9 && !model.isEmpty()) {
                assertThat(store.remove(model.remove(random.nextInt(model.size()))))
                        .isTrue();
            } else {
                now += random.nextInt(5);
                long time = now;
                List<TimerFuture<?>> due =
                        model.stream().filter(timer -> timer.due <= time).toList();
                assertThat(store.takeDue(now)).isEqualTo(due);
                assertThat(store.nextDue()).isGreaterThan(now);
                model.removeAll(due);
                assertThat(store.all()).isEqualTo(model);
            }
            assertThat(store.size()).isEqualTo(model.size());
            assertThat(store.nextDue()).isLessThanOrEqualTo(model.isEmpty() ? Clock.NEVER : model.get(0).due);
        }
    }

    @Test
    void aTimerLeavesOnlyOnce() {
        TimerFuture<?> fired = add(1);
        TimerFuture<?> cancelled = add(2);
        store.takeDue(1);
        assertThat(List.of(store.remove(fired), store.remove(cancelled), store.remove(cancelled)))
                .containsExactly(false, true, false);
    }
}
