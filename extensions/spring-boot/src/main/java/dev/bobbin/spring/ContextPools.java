package dev.bobbin.spring;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.function.SingletonSupplier;

/** The pools of one application context, each with where its settings come from. */
final class ContextPools {
    final LocalAdmin admin = LocalAdmin.of();

    private final ConfigurableEnvironment environment;
    private final SingletonSupplier<PoolProperties> atStart;
    private final PoolLifecycle lifecycle;
    private final Map<String, Entry> entries = new LinkedHashMap<>();

    /** A pool, and the settings that the environment last gave it. */
    static final class Entry {
        final String name;
        final ManagedPool pool;
        final Function<Binder, Map<String, String>> defaults;
        private final Runnable admission;
        volatile Map<String, String> bound;

        private Entry(
                ManagedPool pool,
                Function<Binder, Map<String, String>> defaults,
                Map<String, String> bound,
                Runnable admission) {
            this.name = pool.name();
            this.pool = pool;
            this.defaults = defaults;
            this.bound = bound;
            this.admission = admission;
        }

        Submitter submitter(Decoration decoration) {
            return new Submitter(pool, decoration, admission);
        }
    }

    ContextPools(ConfigurableEnvironment environment, PoolLifecycle lifecycle) {
        this.environment = environment;
        this.atStart = SingletonSupplier.of(() -> new PoolProperties(environment));
        this.lifecycle = lifecycle;
    }

    Binder binder() {
        return Binder.get(environment);
    }

    /** Returns the pool of {@code bobbin.pools.NAME}, which is made unless a refresh has made it already. */
    synchronized Entry named(String name) {
        Entry entry = entries.get(PoolProperties.fold(name));
        return entry != null ? entry : open(name, properties -> Map.of(), false, Pools::create);
    }

    /**
     * Makes a pool in the place of one of Boot's.
     *
     * @param configured what Boot's properties and the application's customizers have asked for
     * @param late whether it takes tasks until the beans have been destroyed
     */
    Entry open(BootPool kind, Map<String, String> configured, boolean late, Function<PoolConfig, ManagedPool> maker) {
        boolean virtual = "virtual".equals(configured.get("factory"));
        Map<String, String> sizes = kind.sizes(binder(), virtual);
        return open(kind.poolName, now -> Settings.follow(configured, sizes, kind.sizes(now, virtual)), late, maker);
    }

    private Entry open(
            String name,
            Function<Binder, Map<String, String>> defaults,
            boolean late,
            Function<PoolConfig, ManagedPool> maker) {
        Map<String, String> settings = settings(name, atStart.obtain(), defaults);
        ManagedPool pool = atStart.obtain().naming(name, () -> maker.apply(PoolConfig.parse(settings)));
        return add(pool, defaults, settings, late);
    }

    synchronized Entry add(
            ManagedPool pool, Function<Binder, Map<String, String>> defaults, Map<String, String> bound, boolean late) {
        Entry entry = new Entry(pool, defaults, bound, lifecycle.add(pool, late));
        entries.put(PoolProperties.fold(entry.name), entry);
        admin.add(pool);
        return entry;
    }

    /** Returns what the environment says of a pool now, its name included. */
    Map<String, String> settings(
            String name, PoolProperties properties, Function<Binder, Map<String, String>> defaults) {
        return properties.naming(name, () -> {
            Map<String, String> settings = new HashMap<>(properties.settings(name, defaults.apply(binder())));
            String stated = settings.put("name", name);
            if (stated != null && !stated.equals(name)) {
                throw new IllegalArgumentException(
                        "name=" + stated + ": a pool has the name of its bean, here " + name + "; leave the key out");
            }
            return settings;
        });
    }

    synchronized List<Entry> entries() {
        return List.copyOf(entries.values());
    }
}
