package dev.bobbin.micrometer.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.micrometer.PoolAdminMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.IdentityHashMap;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Binds the {@link PoolAdmin} service's pools to every {@link MeterRegistry} service. */
@Component(immediate = true)
public final class MetricsComponent {
    private final PoolAdmin admin;

    @GuardedBy("this")
    private final IdentityHashMap<MeterRegistry, PoolAdminMetrics> bound = new IdentityHashMap<>();

    /** Called by Declarative Services. */
    @Activate
    public MetricsComponent(@Reference PoolAdmin admin) {
        this.admin = admin;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addRegistry(MeterRegistry registry) {
        bound.computeIfAbsent(registry, added -> new PoolAdminMetrics(admin)).bindTo(registry);
    }

    synchronized void removeRegistry(MeterRegistry registry) {
        PoolAdminMetrics metrics = bound.remove(registry);
        if (metrics != null) {
            metrics.close();
        }
    }
}
