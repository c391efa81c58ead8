package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.WiredPool;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/**
 * Attaches each {@link PoolListener} service to the pools that its {@code pool.name} property names, or to all if it has
 * none. That is done by the time the service is registered, so the listener hears of the very next task.
 */
final class Whiteboard implements AutoCloseable {
    /** A listener, and the pools that it is for; null for all. */
    private record Subscription(
            PoolListener listener, @Nullable Collection<?> names) {
        boolean covers(String pool) {
            return names == null || names.contains(pool);
        }
    }

    private final Executor background;
    private final Tracker tracker;

    @GuardedBy("this")
    private final Map<ServiceReference<?>, Subscription> subscriptions = new HashMap<>();

    @GuardedBy("this")
    private final Map<WiredPool, List<PoolListener>> attached = new HashMap<>();

    Whiteboard(BundleContext context, Executor background) {
        this.background = background;
        this.tracker = new Tracker(context);
    }

    void open() {
        tracker.open();
    }

    @Override
    public void close() {
        tracker.close();
    }

    /** Brings the listeners of a new or renamed pool up to date. */
    synchronized void updateListeners(WiredPool pool) {
        String name = pool.name();
        List<PoolListener> wanted = subscriptions.values().stream()
                .filter(subscription -> subscription.covers(name))
                .map(Subscription::listener)
                .toList();
        List<PoolListener> before = attached.getOrDefault(pool, List.of());
        attached.put(pool, wanted);
        wanted.stream().filter(listener -> !before.contains(listener)).forEach(pool::addListener);
        List<PoolListener> left =
                before.stream().filter(listener -> !wanted.contains(listener)).toList();
        if (!left.isEmpty()) {
            left.forEach(pool::removeListener);
            // A listener's thread-locals would keep its bundle's class loader.
            background.execute(pool::renewWorkers);
        }
    }

    /** Lets go of a pool that has ended. */
    synchronized void forget(WiredPool pool) {
        attached.remove(pool);
    }

    private synchronized void subscribe(ServiceReference<?> reference, PoolListener listener) {
        Subscription subscription = new Subscription(listener, namesOf(reference));
        Subscription replaced = subscriptions.put(reference, subscription);
        updatePoolsOf(subscription);
        updatePoolsOf(replaced);
    }

    private synchronized void unsubscribe(ServiceReference<?> reference) {
        updatePoolsOf(subscriptions.remove(reference));
    }

    @GuardedBy("this")
    private void updatePoolsOf(@Nullable Subscription subscription) {
        if (subscription != null) {
            for (WiredPool pool : List.copyOf(attached.keySet())) {
                if (subscription.covers(pool.name())) {
                    updateListeners(pool);
                }
            }
        }
    }

    private static @Nullable Collection<?> namesOf(ServiceReference<?> reference) {
        Object names = reference.getProperty(ThreadPool.NAME_PROPERTY);
        if (names == null) {
            return null;
        }
        if (names instanceof Object[] several) {
            return Arrays.asList(several);
        }
        return names instanceof Collection<?> several ? several : List.of(names.toString());
    }

    private final class Tracker extends ServiceTracker<PoolListener, PoolListener> {
        Tracker(BundleContext context) {
            super(context, PoolListener.class, null);
        }

        @Override
        public @Nullable PoolListener addingService(ServiceReference<PoolListener> reference) {
            PoolListener listener = super.addingService(reference);
            if (listener != null) {
                subscribe(reference, listener);
            }
            return listener;
        }

        @Override
        public void modifiedService(ServiceReference<PoolListener> reference, PoolListener listener) {
            subscribe(reference, listener);
        }

        @Override
        public void removedService(ServiceReference<PoolListener> reference, PoolListener listener) {
            unsubscribe(reference);
            super.removedService(reference, listener);
        }
    }
}
