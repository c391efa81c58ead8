package dev.bobbin.itests.engine.races;

import static dev.bobbin.itests.engine.races.Scenario.meanwhile;
import static dev.bobbin.itests.engine.races.Scenario.meanwhileRun;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.pastalab.fray.runtime.DeadlockException;

/** The explorer itself: if it could not see these faults, the other scenarios would pass for nothing. */
class HarnessRaces {
    @Test
    void findsALostWakeUp() {
        assertThat(Schedules.firstFailureOf(() -> {
                    AtomicBoolean work = new AtomicBoolean();
                    AtomicBoolean asleep = new AtomicBoolean();
                    Semaphore wakeUp = new Semaphore(0);
                    Future<?> worker = meanwhile(() -> {
                        if (!work.get()) {
                            asleep.set(true);
                            wakeUp.acquire();
                        }
                        return null;
                    });
                    work.set(true);
                    if (asleep.get()) {
                        wakeUp.release();
                    }
                    worker.get();
                }))
                .isInstanceOf(DeadlockException.class);
    }

    @Test
    void findsALostUpdate() {
        assertThat(Schedules.firstFailureOf(() -> {
                    AtomicInteger count = new AtomicInteger();
                    Future<?> other = meanwhileRun(() -> count.set(count.get() + 1));
                    count.set(count.get() + 1);
                    other.get();
                    assertThat(count.get()).isEqualTo(2);
                }))
                .hasMessageContaining("expected: 2");
    }

    @Test
    void findsAnEndlessLoop() {
        AtomicBoolean never = new AtomicBoolean();
        AtomicBoolean once = new AtomicBoolean(true);
        assertThat(Schedules.firstFailureOf(() -> {
                    if (once.getAndSet(false)) {
                        meanwhileRun(() -> {
                                    while (!never.get()) {
                                        Thread.onSpinWait();
                                    }
                                })
                                .get();
                    }
                }))
                .isNotNull();
    }
}
