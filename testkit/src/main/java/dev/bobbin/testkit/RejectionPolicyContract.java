package dev.bobbin.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.RejectionPolicy;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.Test;

/**
 * What a pool relies on in a policy: it places a task at most once, and its answer is true. The pool cancels a task on
 * the policy's word, so a wrong answer leaves a future hanging, or cancels one that is about to run.
 */
public abstract class RejectionPolicyContract {
    /** For subclasses. */
    protected RejectionPolicyContract() {}

    /** Returns a new policy. */
    protected abstract RejectionPolicy newPolicy();

    @Test
    void saysWhatItDidWhenRoomIsFound() {
        checkEachPriority(true);
    }

    @Test
    void saysWhatItDidWhenNoRoomIsFound() {
        checkEachPriority(false);
    }

    private void checkEachPriority(boolean roomIsFound) {
        RejectionPolicy policy = newPolicy();
        for (int priority : new int[] {Integer.MIN_VALUE, -1, 0, 1, Integer.MAX_VALUE}) {
            TestRejection rejection = new TestRejection(priority, roomIsFound);
            check(answerOf(policy, rejection), rejection);
        }
    }

    private static Outcome answerOf(RejectionPolicy policy, TestRejection rejection) {
        try {
            return policy.reject(rejection);
        } catch (RejectedExecutionException e) {
            return Outcome.REFUSED;
        }
    }

    private static void check(Outcome answer, TestRejection rejection) {
        String story = "answered " + answer + " after " + rejection.calls();
        assertNotNull(answer, story);
        List<Outcome> placed = rejection.outcomes().stream()
                .filter(outcome -> outcome == Outcome.RAN || outcome == Outcome.QUEUED)
                .toList();
        if (!placed.isEmpty()) {
            assertEquals(List.of(answer), placed, story);
        } else if (answer == Outcome.FORWARDED || answer == Outcome.RAN) {
            assertTrue(rejection.outcomes().contains(Outcome.FORWARDED), "never took the task, yet " + story);
        } else {
            assertFalse(answer == Outcome.QUEUED, story);
        }
    }
}
