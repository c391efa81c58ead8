package dev.bobbin.micrometer;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import dev.bobbin.micrometer.internal.Binding;
import dev.bobbin.micrometer.internal.PoolSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Reports all of an admin's pools, as {@link PoolMetrics} does one, and follows them as they come and go. It also shows
 * refused edits, and the pools that do not run.
 */
public final class PoolAdminMetrics implements MeterBinder, AutoCloseable {
    private final PoolAdmin admin;
    private final Binding binding;
    private final PoolEventListener listener = this::onEvent;
    private volatile Instant updated = Instant.MIN;

    /** Reports the pools with no tag but their names. */
    public PoolAdminMetrics(PoolAdmin admin) {
        this(admin, Tags.empty());
    }

    /** Reports the pools with further tags. */
    public PoolAdminMetrics(PoolAdmin admin, Iterable<Tag> tags) {
        this.admin = admin;
        binding = new Binding(new Source(), Tags.of(tags));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        admin.addListener(listener);
        binding.bindTo(registry);
    }

    /** Takes the meters out of every registry. The pools are left as they are. */
    @Override
    public void close() {
        admin.removeListener(listener);
        binding.close();
    }

    private void onEvent(PoolEvent event) {
        boolean removed = event.kind() == PoolEvent.Kind.REMOVED;
        if (removed) {
            binding.forget(event.pool());
        }
        // An update covers every pool, so one serves a whole burst of events.
        if (!event.time().isBefore(updated)
                || (removed && admin.pool(event.pool()).isPresent())) {
            updated = Instant.now();
            binding.update();
        }
    }

    /** An inner class, so that the meters keep the binding alive. */
    private final class Source implements PoolSource {
        @Override
        public List<PoolInfo> pools() {
            return admin.pools();
        }

        @Override
        public Optional<PoolStats> stats(String name) {
            return admin.stats(name);
        }

        @Override
        public Optional<PoolConfig> config(String name) {
            return admin.pool(name)
                    .filter(pool -> pool.status().isRunning())
                    .map(pool -> PoolConfig.parse(pool.settings()));
        }

        @Override
        public Optional<PoolActivity> activity(String name) {
            return admin.activity(name);
        }

        @Override
        public boolean showsActivity() {
            return true;
        }
    }
}
