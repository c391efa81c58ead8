package dev.bobbin.jmx;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.spi.Render;
import java.lang.System.Logger.Level;
import java.lang.management.ManagementFactory;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** Keeps an MXBean on the platform server for each running pool, and one for them all. It opens no connector. */
@Component(immediate = true)
public final class JmxComponent implements PoolEventListener {
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,=:\"*?\\n]");

    private final MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    private final PoolAdmin admin;

    /** Only these are ever unregistered: another framework in this JVM may hold a name that one of our pools has. */
    private final Set<String> registered = new HashSet<>();

    private boolean active;

    /** Called by Declarative Services. */
    @Activate
    public JmxComponent(@Reference PoolAdmin admin) {
        this.admin = admin;
    }

    @Activate
    synchronized void activate() {
        active = true;
        register("dev.bobbin:type=Pools", new PoolsBean(admin), PoolsMXBean.class);
        admin.pools().stream().filter(pool -> pool.status().isRunning()).forEach(pool -> add(pool.name()));
    }

    @Deactivate
    synchronized void deactivate() {
        active = false;
        Set.copyOf(registered).forEach(this::unregister);
    }

    @Override
    public synchronized void onEvent(PoolEvent event) {
        switch (event.kind()) {
            case ADDED -> add(event.pool());
            case REMOVED -> unregister(objectName(event.pool()));
            default -> {}
        }
    }

    private void add(String pool) {
        register(objectName(pool), new PoolBean(admin, pool), PoolMXBean.class);
    }

    private static String objectName(String pool) {
        return "dev.bobbin:type=Pool,name=" + (NEEDS_QUOTES.matcher(pool).find() ? ObjectName.quote(pool) : pool);
    }

    private <T> void register(String name, T bean, Class<T> type) {
        try {
            if (active && !registered.contains(name)) {
                server.registerMBean(new NamedParameters(bean, type), new ObjectName(name));
                registered.add(name);
            }
        } catch (JMException e) {
            warn("cannot register " + name + ": " + e);
        }
    }

    private void unregister(String name) {
        try {
            if (registered.remove(name)) {
                server.unregisterMBean(new ObjectName(name));
            }
        } catch (JMException e) {
            warn("cannot unregister " + name + ": " + e);
        }
    }

    private static void warn(String message) {
        System.getLogger("dev.bobbin").log(Level.WARNING, Render.plain(message));
    }
}
