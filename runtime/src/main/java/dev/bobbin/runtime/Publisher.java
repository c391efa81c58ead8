package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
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

/** Registers pools as services, attaches their listeners, and keeps track of them until they have drained. */
final class Publisher {
    /**
     * How long a consumer's stop waits for its tasks. That is enough for its timers to be cancelled and for short tasks
     * to end while their bundle is whole; slower ones get the rest of {@code stopTimeout} in the background.
     */
    private static final Duration CONSUMER_STOP_WAIT = Duration.ofMillis(250);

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
    private final Set<Publication> publications = ConcurrentHashMap.newKeySet();
    private final SynchronousBundleListener consumerStops = this::bundleChanged;

    Publisher(BundleContext context, Background background, Log log) {
        this.context = context;
        this.background = background;
        this.log = log;
        this.whiteboard = new Whiteboard(context, background);
    }

    void open() {
        context.addBundleListener(consumerStops);
        whiteboard.open();
    }

    /** Drains all the pools at once, and waits for them. Each drain ends by itself, whatever its tasks do. */
    void close() {
        List<Publication> all = List.copyOf(publications);
        for (Publication publication : all) {
            publication.drain.startClock();
            background.execute(publication::retire);
        }
        // An interrupt must not cut this short: the drains' clock stops with the runtime.
        all.forEach(publication -> publication.drained().join());
        whiteboard.close();
        context.removeBundleListener(consumerStops);
    }

    /** Takes charge of a pool, which {@link Publication#publish} then publishes. */
    Publication adopt(WiredPool pool) {
        Publication publication = new Publication(pool);
        publications.add(publication);
        return publication;
    }

    void tick() {
        for (Publication publication : publications) {
            publication.drain.advance();
            publication.leases.logShutDownLeases();
        }
    }

    private void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STOPPED) {
            List<Future<?>> evictions = publications.stream()
                    .flatMap(publication -> publication.leases.evict(event.getBundle()).stream())
                    .toList();
            new Deadline(CONSUMER_STOP_WAIT).awaitKeepingInterrupt(evictions);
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

        /** Touched by {@link #publish} alone. */
        private String publishedName = "";

        @GuardedBy("this")
        private @Nullable ServiceRegistration<?> registration;

        @GuardedBy("this")
        private boolean retired;

        private Publication(WiredPool pool) {
            this.pool = pool;
            this.leases = new Leases(pool, background, log);
            this.drain = new Drain(pool, leases::evicted, background, log);
            drain.finished().thenRun(() -> {
                publications.remove(this);
                whiteboard.forget(pool);
            });
        }

        /** Publishes the pool under its current name, unless that is done. One thread at a time calls this. */
        void publish() {
            String name = pool.name();
            ServiceRegistration<?> existing;
            synchronized (this) {
                if (retired || name.equals(publishedName)) {
                    return;
                }
                existing = registration;
                whiteboard.updateListeners(pool);
            }
            if (existing == null) {
                register(name);
            } else {
                existing.setProperties(propertiesOf(name));
            }
            publishedName = name;
        }

        private void register(String name) {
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
            // The time starts first: consumers may still submit as they are unbound, and wait there for their tasks.
            drain.startClock();
            ServiceRegistration<?> existing;
            synchronized (this) {
                if (retired) {
                    return;
                }
                retired = true;
                existing = registration;
            }
            try {
                if (existing != null) {
                    existing.unregister();
                }
            } finally {
                drain.shutDown();
            }
        }

        CompletableFuture<Void> drained() {
            return drain.finished();
        }
    }
}
