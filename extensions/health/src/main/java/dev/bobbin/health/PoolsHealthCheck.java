package dev.bobbin.health;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolHealth;
import dev.bobbin.spi.Render;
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

/** Gives {@link PoolAdmin#health} to Felix Health Check, with a line for each cause. */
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
        for (PoolHealth.Finding finding : admin.health().findings()) {
            String pool = finding.pool().isEmpty() ? "" : Render.plain(finding.pool()) + ": ";
            log.add(new ResultLog.Entry(statusOf(finding), pool + finding.message()));
        }
        return new Result(log);
    }

    private static Status statusOf(PoolHealth.Finding finding) {
        return switch (finding.status()) {
            case OK -> Status.OK;
            case WARN -> Status.WARN;
            case UNAVAILABLE -> Status.TEMPORARILY_UNAVAILABLE;
            case CRITICAL -> Status.CRITICAL;
        };
    }
}
