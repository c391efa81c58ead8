package dev.bobbin.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStatus;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.felix.hc.api.Result;
import org.apache.felix.hc.api.Result.Status;
import org.apache.felix.hc.api.ResultLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolsHealthCheckTest {
    private final PoolAdmin admin = mock();
    private final PoolsHealthCheck check = new PoolsHealthCheck(admin);

    @Test
    void aPoolWithoutAlertsIsHealthy() {
        when(admin.pools()).thenReturn(List.of(pool(PoolStatus.ACTIVE, "")));

        assertResult(Status.OK, "orders: ACTIVE");
    }

    @Test
    void havingNoPoolIsHealthy() {
        assertResult(Status.OK, "no pool is configured");
    }

    @ParameterizedTest
    @CsvSource({"INVALID, CRITICAL", "WAITING, TEMPORARILY_UNAVAILABLE"})
    void aPoolThatCannotStartFailsWithItsCause(PoolStatus status, Status expected) {
        when(admin.pools()).thenReturn(List.of(pool(status, "the cause")));

        assertResult(expected, "orders: " + status + ": the cause");
    }

    @ParameterizedTest
    @CsvSource({
        "DEGRADED,WARN",
        "EDIT_REFUSED,WARN",
        "SATURATED,WARN",
        "REJECTING,WARN",
        "STUCK,WARN",
        "STARVED,CRITICAL"
    })
    void anAlertWarnsOrFailsWithItsCause(PoolEvent.Kind kind, Status expected) {
        PoolInfo pool = pool(PoolStatus.ACTIVE, "");
        List<PoolEvent> alerts = List.of(new PoolEvent(Instant.EPOCH, "orders", kind, "the cause", 0, List.of()));
        when(admin.pools()).thenReturn(List.of(pool));
        when(admin.report("orders"))
                .thenReturn(
                        Optional.of(new PoolReport(pool, null, null, 0, 0, List.of(), alerts, List.of(), List.of())));

        assertResult(expected, "orders: " + kind + ": the cause");
    }

    @Test
    void aBundleThatWaitsForAPoolIsAWarning() {
        when(admin.waitingConsumers()).thenReturn(List.of(new PoolAdmin.WaitingConsumer("ordres", "com.shop")));

        assertResult(Status.WARN, "ordres: com.shop waits for this pool");
    }

    @Test
    void aCauseCannotForgeALine() {
        when(admin.pools()).thenReturn(List.of(pool(PoolStatus.INVALID, "bad\nOK {}")));

        assertResult(Status.CRITICAL, "orders: INVALID: bad\\nOK {}");
    }

    @Test
    void withoutTheRuntimeItFails() {
        assertThat(new PoolsHealthCheck(null).execute().getStatus()).isEqualTo(Status.TEMPORARILY_UNAVAILABLE);
    }

    private void assertResult(Status status, String message) {
        Result result = check.execute();
        assertThat(result.getStatus()).isEqualTo(status);
        assertThat(result).map(ResultLog.Entry::getMessage).contains(message);
    }

    private static PoolInfo pool(PoolStatus status, String cause) {
        return new PoolInfo("orders", status, cause, "", new TreeMap<>(), List.of());
    }
}
