package dev.bobbin.runtime;

import dev.bobbin.api.TaskExecutor;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.WiredPool;
import java.time.Duration;
import java.util.Dictionary;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.SynchronousBundleListener;

/** Puts pools before their consumers and listeners, and looks after them until they have drained. */
final class Publisher {
    /**
     * How long a consumer's stop waits for its tasks. That is enough for its timers to be cancelled and for short tasks
     * to end while their bundle is whole; slower ones get the rest of {@code stopTimeout} in the background.
     */
    private static final Duration FAREWELL = Duration.ofMillis(250);

    /** Below zero, so that a host's own executor wins an unfiltered reference. Among pools, "default" does. */
    private static final int RANKING = -1000;

    private static final List<String> TYPES = List.of(
            ThreadPool.class.getName(),
            TaskExecutor.class.getName(),
            ScheduledExecutorService.class.getName(),
            ExecutorService.class.getName(),
            Executor.class.getName());

    private final BundleContext context;
    private final Background background;
    private final Log log;
    private final Whiteboard whiteboard;
    private final Set<Publication> live = ConcurrentHashMap.newKeySet();
    private final SynchronousBundleListener consumerWatch = this::bundleChanged;

    Publisher(BundleContext context, Background background, Log log) {
        this.context = context;
        this.background = background;
        this.log = log;
        this.whiteboard = new Whiteboard(context, background);
    }

    void open() {
        context.addBundleListener(consumerWatch);
        whiteboard.open();
    }

    /** Drains all the pools at once, and waits for them. Each drain ends by itself, whatever its tasks do. */
    void close() {
        List<Publication> publications = List.copyOf(live);
        publications.forEach(publication -> background.execute(publication::retire));
        // An interrupt must not cut this short: the drains' clock stops with the runtime.
        publications.forEach(publication -> publication.drained().join());
        whiteboard.close();
        context.removeBundleListener(consumerWatch);
    }

    /** Takes charge of a pool, which {@link Publication#refresh} then publishes. */
    Publication adopt(WiredPool pool) {
        Publication publication = new Publication(pool);
        live.add(publication);
        return publication;
    }

    private void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STOPPED) {
            List<Future<?>> evictions = live.stream()
                    .flatMap(publication -> publication.leases.evict(event.getBundle()).stream())
                    .toList();
            new Deadline(FAREWELL).linger(evictions);
        }
    }

    private static Dictionary<String, Object> propertiesOf(String name) {
        return Dictionaries.of(Map.of(
                ThreadPool.NAME_PROPERTY,
                name,
                Constants.SERVICE_DESCRIPTION,
                "Bobbin pool " + name,
                Constants.SERVICE_RANKING,
                name.equals("default") ? RANKING + 1 : RANKING));
    }

    /** One pool's service. Consumers' code runs inside the framework calls, so no lock is held across them. */
    final class Publication {
        private final WiredPool pool;
        private final Leases leases;
        private final Drain drain;
        private @Nullable ServiceRegistration<?> registration;
        private String publishedName = "";
        private boolean retired;

        private Publication(WiredPool pool) {
            this.pool = pool;
            this.leases = new Leases(pool, background, log);
            this.drain = new Drain(pool, background, log);
        }

        /** Publishes the pool under its current name, unless that is done. One thread at a time calls this. */
        void refresh() {
            String name = pool.name();
            ServiceRegistration<?> existing;
            synchronized (this) {
                if (retired || name.equals(publishedName)) {
                    return;
                }
                existing = registration;
                publishedName = name;
                whiteboard.serve(pool);
            }
            if (existing != null) {
                existing.setProperties(propertiesOf(name));
                return;
            }
            ServiceRegistration<?> made =
                    context.registerService(TYPES.toArray(String[]::new), leases, propertiesOf(name));
            synchronized (this) {
                if (!retired) {
                    registration = made;
                    return;
                }
            }
            made.unregister();
        }

        /** Unpublishes the pool and starts to drain it, unless that is done. */
        void retire() {
            ServiceRegistration<?> existing;
            synchronized (this) {
                if (retired) {
                    return;
                }
                retired = true;
                existing = registration;
            }
            drained().thenRun(() -> {
                live.remove(this);
                whiteboard.forget(pool);
            });
            drain.start(existing == null ? () -> {} : existing::unregister);
        }

        CompletableFuture<Void> drained() {
            return drain.over();
        }
    }
}
