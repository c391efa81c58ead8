package dev.bobbin.policies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.testkit.RejectionPolicyContract;
import dev.bobbin.testkit.TestParts;
import dev.bobbin.testkit.TestRejection;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StockPoliciesTest {
    @ParameterizedTest
    @CsvSource({
        "abort, REFUSED, ''",
        "discard, DROPPED, ''",
        "caller-runs, RAN, runHere",
        "discard-oldest, QUEUED, evictAndQueue",
        "block, QUEUED, awaitRoom(PT30S)"
    })
    void eachPolicyDoesWhatItsNameSays(String name, Outcome outcome, String action) {
        TestRejection rejection = new TestRejection(0, true);
        assertThat(TestParts.policy(name, Map.of()).reject(rejection)).isEqualTo(outcome);
        assertThat(String.join(",", rejection.calls())).isEqualTo(action);
    }

    @Test
    void blockWaitsForTheStatedTime() {
        TestRejection rejection = new TestRejection(0, false);
        assertThat(TestParts.policy("block", Map.of("policy.timeout", "100ms")).reject(rejection))
                .isEqualTo(Outcome.REFUSED);
        assertThat(rejection.calls()).containsExactly("awaitRoom(PT0.1S)");
    }

    @Test
    void onlyBlockTakesATimeout() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TestParts.policy("abort", Map.of("policy.timeout", "1s")))
                .withMessageContaining("policy.timeout=1s: not a key of the abort policy");
    }

    @Nested
    class Abort extends RejectionPolicyContract {
        @Override
        protected RejectionPolicy newPolicy() {
            return TestParts.policy("abort", Map.of());
        }
    }

    @Nested
    class Discard extends RejectionPolicyContract {
        @Override
        protected RejectionPolicy newPolicy() {
            return TestParts.policy("discard", Map.of());
        }
    }

    @Nested
    class CallerRuns extends RejectionPolicyContract {
        @Override
        protected RejectionPolicy newPolicy() {
            return TestParts.policy("caller-runs", Map.of());
        }
    }

    @Nested
    class DiscardOldest extends RejectionPolicyContract {
        @Override
        protected RejectionPolicy newPolicy() {
            return TestParts.policy("discard-oldest", Map.of());
        }
    }

    @Nested
    class Block extends RejectionPolicyContract {
        @Override
        protected RejectionPolicy newPolicy() {
            return TestParts.policy("block", Map.of());
        }
    }
}
