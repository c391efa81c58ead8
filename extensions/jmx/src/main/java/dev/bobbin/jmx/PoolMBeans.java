package dev.bobbin.jmx;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.spi.Render;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Keeps an MXBean on the platform server for each running pool. A bean follows its pool's name, and leaves when the pool
 * ends or this is closed. No connector is opened. A name that is taken is logged and left to its holder.
 */
public final class PoolMBeans implements AutoCloseable {
    private static final String ALL_POOLS = "dev.bobbin:type=Pools";
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,=:\"*?\\n]");

    /** Who registered each name. No other name is ever unregistered. */
    @GuardedBy("PoolMBeans.class")
    private static final Map<String, PoolMBeans> HOLDERS = new HashMap<>();

    private final PoolAdmin admin;
    private final PoolEventListener listener = this::onEvent;

    @GuardedBy("PoolMBeans.class")
    private boolean closed;

    private PoolMBeans(PoolAdmin admin) {
        this.admin = admin;
    }

    /** Registers the MXBean of one pool, as {@code dev.bobbin:type=Pool,name=NAME}. */
    public static PoolMBeans register(ManagedPool pool) {
        return new PoolMBeans(LocalAdmin.of(pool)).open();
    }

    /** Registers an MXBean for each of an admin's pools, now and later, and {@code dev.bobbin:type=Pools} for them all. */
    public static PoolMBeans register(PoolAdmin admin) {
        PoolMBeans beans = new PoolMBeans(admin);
        synchronized (PoolMBeans.class) {
            beans.add(ALL_POOLS, new PoolsBean(admin), PoolsMXBean.class);
        }
        return beans.open();
    }

    /** Unregisters the MXBeans. The pools are left as they are. */
    @Override
    public void close() {
        admin.removeListener(listener);
        synchronized (PoolMBeans.class) {
            closed = true;
            Set.copyOf(HOLDERS.keySet()).forEach(this::remove);
        }
    }

    private PoolMBeans open() {
        admin.addListener(listener);
        admin.pools().forEach(pool -> follow(pool.name()));
        return this;
    }

    private void onEvent(PoolEvent event) {
        if (event.kind() == PoolEvent.Kind.ADDED || event.kind() == PoolEvent.Kind.REMOVED) {
            follow(event.pool());
        }
    }

    private void follow(String pool) {
        String name =
                "dev.bobbin:type=Pool,name=" + (NEEDS_QUOTES.matcher(pool).find() ? ObjectName.quote(pool) : pool);
        boolean runs = runs(pool);
        PoolMBeans holder;
        synchronized (PoolMBeans.class) {
            holder = HOLDERS.get(name);
        }
        // A pool may be closed and made anew before the old one's bean has heard of it.
        boolean stale = holder != null && !holder.runs(pool);
        synchronized (PoolMBeans.class) {
            if (holder != null && stale) {
                holder.remove(name);
            }
            if (runs) {
                add(name, new PoolBean(admin, pool), PoolMXBean.class);
            }
        }
    }

    private boolean runs(String pool) {
        return admin.pool(pool).filter(info -> info.status().isRunning()).isPresent();
    }

    @GuardedBy("PoolMBeans.class")
    private <T> void add(String name, T bean, Class<T> type) {
        try {
            if (!closed && !equals(HOLDERS.get(name))) {
                ManagementFactory.getPlatformMBeanServer()
                        .registerMBean(new NamedParameters(bean, type), new ObjectName(name));
                HOLDERS.put(name, this);
            }
        } catch (JMException e) {
            warn("cannot register " + name + ": " + e);
        }
    }

    private void remove(String name) {
        synchronized (PoolMBeans.class) {
            try {
                if (HOLDERS.remove(name, this)) {
                    ManagementFactory.getPlatformMBeanServer().unregisterMBean(new ObjectName(name));
                }
            } catch (JMException e) {
                warn("cannot unregister " + name + ": " + e);
            }
        }
    }

    private static void warn(String message) {
        System.getLogger("dev.bobbin").log(Level.WARNING, Render.plain(message));
    }
}
