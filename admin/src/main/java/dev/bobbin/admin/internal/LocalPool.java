package dev.bobbin.admin.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.StoredPool;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** A pool that was made in code. It tells nobody of a change, so each look at it passes on what is new to the monitor. */
final class LocalPool {
    /** The admins that have this pool and a listener. */
    final Set<Mailboxes> audience = new CopyOnWriteArraySet<>();

    /** Held from reading the settings to changing them, so that two edits do not undo each other. */
    final Object editLock = new Object();

    private final String id;
    private final Monitor monitor;
    private final WeakReference<ManagedPool> reference;

    /** The settings that the monitor knows of; null before it is told of the pool, and once the pool is gone. */
    @GuardedBy("this")
    private @Nullable PoolConfig config;

    @GuardedBy("this")
    private String refusedEdit = "";

    LocalPool(String id, Monitor monitor, ManagedPool pool) {
        this.id = id;
        this.monitor = monitor;
        reference = new WeakReference<>(pool);
    }

    synchronized void begin(ManagedPool pool, PoolConfig initial) {
        config = initial;
        monitor.changed(id, info(initial), pool);
    }

    /** Brings the monitor up to date, and returns the pool unless it has terminated or been collected. */
    synchronized Optional<AbstractAdmin.Running> look() {
        ManagedPool pool = reference.get();
        if (pool == null || pool.isTerminated()) {
            config = null;
            monitor.removed(id);
            return Optional.empty();
        }
        PoolConfig now = pool.config();
        if (!now.equals(config)) {
            config = now;
            refusedEdit = "";
            monitor.changed(id, info(now), pool);
        }
        return Optional.of(new AbstractAdmin.Running(id, info(now), pool));
    }

    /** Returns whether the pool has this name and has not terminated. */
    boolean isNamed(String name) {
        ManagedPool pool = reference.get();
        return pool != null && pool.name().equals(name) && !pool.isTerminated();
    }

    /** Returns the pool with the settings that it was given. */
    Optional<StoredPool> stored() {
        return look().map(now -> new StoredPool(id, "", now.pool().config().stated(), now.info()));
    }

    /** Shows this as the cause of a refused edit, until the settings change. */
    synchronized void setRefusedEdit(String cause) {
        Optional<AbstractAdmin.Running> now = look();
        if (now.isPresent() && config != null) {
            refusedEdit = cause;
            monitor.changed(id, info(config), now.get().pool());
        }
    }

    @GuardedBy("this")
    private PoolInfo info(PoolConfig settings) {
        return new PoolInfo(settings.name(), PoolStatus.ACTIVE, "", refusedEdit, settings.toMap(), List.of());
    }
}
