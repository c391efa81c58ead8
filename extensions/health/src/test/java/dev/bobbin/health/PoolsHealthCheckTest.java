package dev.bobbin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolHealth;
import java.util.List;
import org.apache.felix.hc.api.Result;
import org.apache.felix.hc.api.Result.Status;
import org.apache.felix.hc.api.ResultLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsHealthCheckTest {
    @ParameterizedTest
    @CsvSource({"OK, OK", "WARN, WARN", "UNAVAILABLE, TEMPORARILY_UNAVAILABLE", "CRITICAL, CRITICAL"})
    void eachFindingIsALineWithItsStatus(PoolHealth.Status status, Status expected) {
        PoolAdmin admin = mock();
        List<PoolHealth.Finding> findings = List.of(
                new PoolHealth.Finding("a\nb", status, "the cause {}"),
                new PoolHealth.Finding("", PoolHealth.Status.OK, "about all"));
        when(admin.health()).thenReturn(new PoolHealth(status, findings));

        Result result = new PoolsHealthCheck(admin).execute();

        assertThat(result.getStatus()).isEqualTo(expected);
        assertThat(result).map(ResultLog.Entry::getMessage).containsExactly("a\\nb: the cause {}", "about all");
    }

    @Test
    void withoutTheRuntimeItFails() {
        assertThat(new PoolsHealthCheck(null).execute().getStatus()).isEqualTo(Status.TEMPORARILY_UNAVAILABLE);
    }
}
