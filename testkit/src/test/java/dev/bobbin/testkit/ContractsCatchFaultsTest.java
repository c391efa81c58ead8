package dev.bobbin.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each fault is rare, as real ones are, and strikes at a fixed call so that the tests do not depend on timing. */
class ContractsCatchFaultsTest {
    private static final int RARELY = 3000;

    private enum Fault {
        LOSES,
        REPEATS,
        HIDES
    }

    @ParameterizedTest
    @CsvSource({"LOSES, size", "REPEATS, gave out more tasks", "HIDES, is missing"})
    void oneThreadCatchesAQueueThat(Fault fault, String complaint) {
        assertThatThrownBy(contractFor(fault)::givesBackEachTaskOnceAsTheObjectThatWasOffered)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource({"LOSES, was lost", "REPEATS, came out too often"})
    void manyThreadsCatchAQueueThat(Fault fault, String complaint) {
        assertThatThrownBy(contractFor(fault)::losesAndRepeatsNothingAmongManyThreads)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(complaint);
    }

    @Test
    void manyThreadsCatchAQueueThatHidesATask() {
        assertThatThrownBy(contractFor(Fault.HIDES)::neverLooksEmptyOrFullToAThreadThatKnowsBetter)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("poll missed a waiting task");
    }

    @Test
    void catchesAPolicyThatClaimsToHaveQueuedATask() {
        assertCaught(rejection -> Outcome.QUEUED);
    }

    @Test
    void catchesAPolicyThatClaimsToHaveForwardedATaskItNeverTook() {
        assertCaught(rejection -> Outcome.FORWARDED);
    }

    @Test
    void catchesAPolicyThatPlacesATaskTwice() {
        assertCaught(rejection -> {
            rejection.evictAndQueue();
            return rejection.runHere();
        });
    }

    @Test
    void catchesAPolicyThatReportsATaskItRanAsDropped() {
        assertCaught(rejection -> {
            rejection.runHere();
            return Outcome.DROPPED;
        });
    }

    private static void assertCaught(RejectionPolicy policy) {
        RejectionPolicyContract contract = new RejectionPolicyContract() {
            @Override
            protected RejectionPolicy newPolicy() {
                return policy;
            }
        };
        assertThatThrownBy(contract::saysWhatItDidWhenRoomIsFound)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("answered");
    }

    private static TaskQueueContract contractFor(Fault fault) {
        return new TaskQueueContract() {
            @Override
            protected TaskQueue newQueue(int capacity) {
                return new FaultyQueue(fault, capacity);
            }
        };
    }

    private static final class FaultyQueue implements TaskQueue {
        private final Fault fault;
        private final TaskQueue sound;
        private int calls;

        FaultyQueue(Fault fault, int capacity) {
            this.fault = fault;
            this.sound = TaskQueues.fifo(capacity);
        }

        private boolean strikes(Fault kind) {
            return fault == kind && ++calls == RARELY;
        }

        @Override
        public synchronized boolean offer(Runnable task) {
            return strikes(Fault.LOSES) || sound.offer(task);
        }

        @Override
        public synchronized Runnable poll() {
            if (sound.isEmpty() || strikes(Fault.HIDES)) {
                return null;
            }
            return strikes(Fault.REPEATS) ? sound.snapshot().get(0) : sound.poll();
        }

        @Override
        public synchronized int size() {
            return sound.size();
        }

        @Override
        public synchronized List<Runnable> remove(Predicate<Runnable> filter, int limit) {
            return sound.remove(filter, limit);
        }
    }
}
