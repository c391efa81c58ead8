package dev.bobbin.micrometer.internal;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Keeps the meters of every running pool in every {@link MeterRegistry} service. */
@Component(immediate = true)
public final class MetricsComponent implements PoolEventListener {
    private final PoolAdmin admin;
    private final IdentityHashMap<MeterRegistry, Map<String, PoolMeters>> registries = new IdentityHashMap<>();

    /** Called by Declarative Services. */
    @Activate
    public MetricsComponent(@Reference PoolAdmin admin) {
        this.admin = admin;
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addRegistry(MeterRegistry registry) {
        registries.putIfAbsent(registry, new HashMap<>());
        admin.pools().stream().filter(pool -> pool.status().isRunning()).forEach(pool -> add(pool.name()));
    }

    synchronized void removeRegistry(MeterRegistry registry) {
        Map<String, PoolMeters> pools = registries.remove(registry);
        if (pools != null) {
            pools.values().forEach(PoolMeters::remove);
        }
    }

    @Override
    public synchronized void onEvent(PoolEvent event) {
        switch (event.kind()) {
            case ADDED -> add(event.pool());
            case REMOVED -> remove(event.pool());
            default -> {}
        }
    }

    private void add(String pool) {
        registries.forEach((registry, pools) -> pools.computeIfAbsent(
                pool,
                name -> PoolMeters.register(
                        registry, name, Tags.empty(), () -> admin.stats(name), () -> config(name))));
    }

    private void remove(String pool) {
        registries
                .values()
                .forEach(pools -> Optional.ofNullable(pools.remove(pool)).ifPresent(PoolMeters::remove));
    }

    private Optional<PoolConfig> config(String name) {
        return admin.pool(name)
                .filter(pool -> pool.status().isRunning())
                .map(pool -> PoolConfig.parse(pool.settings()));
    }
}
