package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spring.ContextPools.Entry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.context.ApplicationEvent;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.event.SmartApplicationListener;

/** Follows a refreshed environment: every pool takes its new settings, or none does. */
final class PoolRefresher implements SmartApplicationListener {
    /** Known by name, so that the starter needs no version of Spring Cloud. */
    private static final String EVENT = "org.springframework.cloud.context.environment.EnvironmentChangeEvent";

    private static final Log LOG = LogFactory.getLog(PoolRefresher.class);

    private final ConfigurableApplicationContext context;
    private final ContextPools pools;

    private record Change(Entry entry, Map<String, String> settings, PoolConfig before, PoolConfig after) {}

    private record Addition(ManagedPool pool, Map<String, String> settings) {}

    PoolRefresher(ConfigurableApplicationContext context, ContextPools pools) {
        this.context = context;
        this.pools = pools;
    }

    @Override
    public boolean supportsEventType(Class<? extends ApplicationEvent> type) {
        return type.getName().equals(EVENT);
    }

    /** A refusal is not thrown, as that would keep the application's other beans from their refresh. */
    @Override
    public synchronized void onApplicationEvent(ApplicationEvent event) {
        List<Change> applied = new ArrayList<>();
        List<Addition> additions = new ArrayList<>();
        try {
            PoolProperties properties = new PoolProperties(context.getEnvironment());
            List<Change> changes = changes(properties);
            newNames(properties).forEach(name -> additions.add(make(name, properties)));
            for (Change change : changes) {
                properties.naming(change.entry.name, () -> {
                    change.entry.pool.reconfigure(change.after);
                    return applied.add(change);
                });
            }
        } catch (RuntimeException refusal) {
            String cause = String.valueOf(refusal.getMessage());
            LOG.error("The refreshed settings were refused, and every pool keeps those it had: " + cause);
            additions.forEach(addition -> addition.pool.shutdown());
            applied.forEach(PoolRefresher::undo);
            showRefusal(cause);
            return;
        }
        applied.forEach(change -> change.entry.bound = change.settings);
        for (Addition addition : additions) {
            pools.add(addition.pool, now -> Map.of(), addition.settings, false);
            PoolRegistrar.addNamedPools(List.of(addition.pool.name()), context.getBeanFactory());
        }
        showRefusal("");
    }

    /** Only the keys that changed are set, so what was set in code or through the endpoint stays. */
    private List<Change> changes(PoolProperties properties) {
        List<Change> changes = new ArrayList<>();
        for (Entry entry : pools.entries()) {
            if (!properties.has(entry.name) && !BootPool.isOne(entry.name)) {
                LOG.warn(PoolProperties.PREFIX + "." + entry.name + " is gone from the environment. Beans may hold the"
                        + " pool, so it runs on with its last settings until the application stops");
                continue;
            }
            Map<String, String> settings = pools.settings(entry.name, properties, entry.defaults);
            if (!settings.equals(entry.bound)) {
                PoolConfig before = entry.pool.config();
                PoolConfig after = properties.naming(
                        entry.name, () -> PoolConfig.parse(Settings.follow(before.stated(), entry.bound, settings)));
                properties.naming(entry.name, () -> tryNewParts(before, after)).shutdown();
                changes.add(new Change(entry, settings, before, after));
            }
        }
        return changes;
    }

    /** Makes the changed parts in an idle pool of their own, so that a wrong one is found before any pool is touched. */
    private static ManagedPool tryNewParts(PoolConfig before, PoolConfig after) {
        Map<String, String> parts = new HashMap<>(Map.of("name", after.name()));
        for (PartKind kind : PartKind.values()) {
            if (!PartSettings.of(before, kind).equals(PartSettings.of(after, kind))) {
                parts.putAll(Settings.ofPart(after.toMap(), kind));
            }
        }
        return Pools.create(PoolConfig.parse(parts));
    }

    private List<String> newNames(PoolProperties properties) {
        List<String> names = PoolRegistrar.namedPools(properties, context.getEnvironment());
        pools.entries().forEach(entry -> names.removeIf(name -> PoolProperties.same(name, entry.name)));
        return names;
    }

    private Addition make(String name, PoolProperties properties) {
        PoolRegistrar.refuseIfTaken(name, context.getBeanFactory());
        Map<String, String> settings = pools.settings(name, properties, now -> Map.of());
        return new Addition(properties.naming(name, () -> Pools.create(PoolConfig.parse(settings))), settings);
    }

    private static void undo(Change change) {
        try {
            change.entry.pool.reconfigure(change.before);
        } catch (RuntimeException failure) {
            LOG.error("Pool " + change.entry.name + " could not return to its earlier settings", failure);
        }
    }

    private void showRefusal(String cause) {
        pools.admin.pools().forEach(pool -> pools.admin.setRefusedEdit(pool.name(), cause));
    }
}
