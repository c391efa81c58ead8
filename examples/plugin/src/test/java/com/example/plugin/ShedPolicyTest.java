package com.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.testkit.RejectionPolicyContract;
import dev.bobbin.testkit.TestParts;
import dev.bobbin.testkit.TestRejection;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ShedPolicyTest extends RejectionPolicyContract {
    @Override
    protected RejectionPolicy newPolicy() {
        return TestParts.policy("shed", Map.of("policy.below", 1));
    }

    @Test
    void dropsOnlyWhatIsBelowTheThreshold() {
        assertEquals(Outcome.DROPPED, newPolicy().reject(new TestRejection(0, true)));
        assertEquals(Outcome.RAN, newPolicy().reject(new TestRejection(1, true)));
    }
}
