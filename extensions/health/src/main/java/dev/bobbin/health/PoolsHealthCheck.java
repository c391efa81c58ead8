package dev.bobbin.health;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.spi.Render;
import java.util.List;
import org.apache.felix.hc.api.HealthCheck;
import org.apache.felix.hc.api.Result;
import org.apache.felix.hc.api.Result.Status;
import org.apache.felix.hc.api.ResultLog;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Fails while a pool cannot do its work and warns while one is in trouble, with a line for each cause. */
@Component(property = {HealthCheck.NAME + "=Bobbin pools", HealthCheck.TAGS + "=bobbin"})
public final class PoolsHealthCheck implements HealthCheck {
    private final @Nullable PoolAdmin admin;

    /** The reference is optional because a check that left along with the runtime would pass for good health. */
    @Activate
    public PoolsHealthCheck(
            @Reference(cardinality = ReferenceCardinality.OPTIONAL, policyOption = ReferencePolicyOption.GREEDY)
                    @Nullable
                    PoolAdmin admin) {
        this.admin = admin;
    }

    @Override
    public Result execute() {
        if (admin == null) {
            return new Result(Status.TEMPORARILY_UNAVAILABLE, "Bobbin's runtime bundle is not running");
        }
        ResultLog log = new ResultLog();
        List<PoolInfo> pools = admin.pools();
        if (pools.isEmpty()) {
            log.add(new ResultLog.Entry(Status.OK, "no pool is configured"));
        }
        for (PoolInfo pool : pools) {
            switch (pool.status()) {
                case INVALID -> add(log, Status.CRITICAL, pool.name(), "INVALID: " + pool.cause());
                case WAITING -> add(log, Status.TEMPORARILY_UNAVAILABLE, pool.name(), "WAITING: " + pool.cause());
                case ACTIVE, DEGRADED ->
                    addAlerts(
                            log,
                            pool,
                            admin.report(pool.name()).map(PoolReport::alerts).orElse(List.of()));
            }
        }
        admin.waitingConsumers()
                .forEach(waiting -> add(log, Status.WARN, waiting.pool(), waiting.bundle() + " waits for this pool"));
        return new Result(log);
    }

    private static void addAlerts(ResultLog log, PoolInfo pool, List<PoolEvent> alerts) {
        if (alerts.isEmpty()) {
            add(log, Status.OK, pool.name(), pool.status().name());
        }
        for (PoolEvent alert : alerts) {
            // Of the alerts, only starvation never clears by itself.
            Status status = alert.kind() == PoolEvent.Kind.STARVED ? Status.CRITICAL : Status.WARN;
            add(log, status, pool.name(), alert.kind() + ": " + alert.message());
        }
    }

    private static void add(ResultLog log, Status status, String pool, String message) {
        log.add(new ResultLog.Entry(status, Render.plain(pool + ": " + message)));
    }
}
