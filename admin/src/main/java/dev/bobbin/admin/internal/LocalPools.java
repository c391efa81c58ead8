package dev.bobbin.admin.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.Ticker;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.spi.PoolWatcher;
import dev.bobbin.spi.Render;
import java.lang.System.Logger.Level;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The host for plain Java: one monitor for all the pools that were made in code, which logs to {@link System.Logger}.
 * It holds the pools weakly, and its thread ends with the last of them.
 */
public final class LocalPools implements PoolWatcher {
    private static final Map<String, LocalPool> BY_ID = new ConcurrentHashMap<>();

    /** Watches every local pool. */
    static final Monitor MONITOR = new Monitor(LocalPools::publish, LocalPools::warn, System::nanoTime);

    private static final Ticker TICKER = new Ticker("bobbin-admin", () -> !BY_ID.isEmpty(), LocalPools::round);

    @GuardedBy("LocalPools.class")
    private static final Map<ManagedPool, LocalPool> BY_POOL = new WeakHashMap<>();

    @GuardedBy("LocalPools.class")
    private static long count;

    @Override
    public void watch(ManagedPool pool, PoolConfig initial) {
        add(pool, initial);
    }

    /** Watches a pool, once however often it is added. */
    static synchronized LocalPool add(ManagedPool pool, PoolConfig initial) {
        LocalPool local = BY_POOL.get(pool);
        if (local == null) {
            String id = initial.name() + "#" + ++count;
            local = new LocalPool(id, MONITOR, pool);
            local.begin(pool, initial);
            BY_ID.put(id, local);
            BY_POOL.put(pool, local);
        }
        TICKER.start();
        return local;
    }

    /** Starts the thread if it could not be started before, and returns whether it makes its rounds. */
    static boolean resume() {
        return TICKER.start();
    }

    /** Logs a warning. */
    static void warn(String message) {
        System.getLogger("dev.bobbin").log(Level.WARNING, Render.plain(message));
    }

    private static void round() {
        BY_ID.forEach((id, local) -> {
            if (local.look().isEmpty()) {
                BY_ID.remove(id);
            }
            local.audience.forEach(Mailboxes::resume);
        });
        MONITOR.sample();
    }

    private static void publish(String id, PoolEvent event) {
        LocalPool local = BY_ID.get(id);
        if (local != null) {
            local.audience.forEach(mailboxes -> mailboxes.post(event));
        }
        // A program needs no telling that it made or closed a pool. Of a rename's two events, the first has the news.
        boolean routine = event.kind() == Kind.ADDED || event.message().equals(Events.GONE);
        if (!routine) {
            System.getLogger("dev.bobbin")
                    .log(event.kind().isAlert() ? Level.WARNING : Level.INFO, Events.logLine(event));
        }
    }
}
