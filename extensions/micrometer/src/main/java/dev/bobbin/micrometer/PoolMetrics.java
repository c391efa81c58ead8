package dev.bobbin.micrometer;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.micrometer.internal.Binding;
import dev.bobbin.micrometer.internal.PoolSource;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reports one pool, under the {@code executor.*} names of Micrometer's {@code ExecutorServiceMetrics} and Bobbin's own.
 * The pool is not wrapped: the meters read its statistics when the registry asks.
 *
 * <p>The tag {@code name} is the pool's name. The meters follow a change of settings or of name, and leave after
 * termination, within a second or at the next reading.
 */
public final class PoolMetrics implements MeterBinder, AutoCloseable {
    private final ThreadPool pool;
    private final Binding binding;

    /** Reports a pool with no tag but its name. */
    public PoolMetrics(ThreadPool pool) {
        this(pool, Tags.empty());
    }

    /** Reports a pool with further tags. */
    public PoolMetrics(ThreadPool pool, Iterable<Tag> tags) {
        this.pool = pool;
        binding = new Binding(new Source(), Tags.of(tags));
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        binding.bindTo(registry);
    }

    /** Takes the meters out of every registry. The pool is left as it is. */
    @Override
    public void close() {
        binding.close();
    }

    private final class Source implements PoolSource {
        /** The settings that the meters' tags show. */
        private volatile @Nullable PoolConfig shown;

        @Override
        public List<PoolInfo> pools() {
            if (pool.isTerminated()) {
                close();
                return List.of();
            }
            PoolConfig config = pool.config();
            shown = config;
            return List.of(new PoolInfo(config.name(), PoolStatus.ACTIVE, "", "", config.toMap(), List.of()));
        }

        @Override
        public Optional<PoolStats> stats(String name) {
            if (pool.isTerminated() || !pool.config().equals(shown)) {
                binding.updateUnlessBusy();
            }
            return Optional.of(pool.stats());
        }

        @Override
        public Optional<PoolConfig> config(String name) {
            return Optional.of(pool.config());
        }

        @Override
        public Optional<PoolActivity> activity(String name) {
            return pool instanceof ManagedPool managed ? Optional.of(managed.activity()) : Optional.empty();
        }

        @Override
        public boolean showsActivity() {
            return pool instanceof ManagedPool;
        }
    }
}
