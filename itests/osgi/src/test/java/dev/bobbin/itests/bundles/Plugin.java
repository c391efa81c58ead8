package dev.bobbin.itests.bundles;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Dictionary;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ThreadFactory;
import java.util.function.Predicate;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/** A stranger's bundle with one part of each kind. Its manifest gives their name and ranking. */
public final class Plugin implements BundleActivator {
    /** Careless on purpose: it is never cleared, so each worker that polls the queue holds this class loader. */
    private static final ThreadLocal<Object> FORGOTTEN = new ThreadLocal<>();

    @Override
    public void start(BundleContext context) {
        Dictionary<String, String> headers = context.getBundle().getHeaders();
        String name = headers.get("Part-Name");
        Dictionary<String, Object> ranked = FrameworkUtil.asDictionary(
                Map.of(Constants.SERVICE_RANKING, Integer.valueOf(headers.get("Part-Ranking"))));
        context.registerService(QueueProvider.class, new Queues(name), ranked);
        context.registerService(PolicyProvider.class, new Policies(name), ranked);
        context.registerService(ThreadFactoryProvider.class, new Factories(name), ranked);
        context.registerService(ContextProvider.class, new Contexts(name), ranked);
    }

    @Override
    public void stop(BundleContext context) {}

    private record Queues(String name) implements QueueProvider {
        @Override
        public TaskQueue create(PartSettings settings) {
            return new LockedQueue(settings.capacity());
        }
    }

    private record Policies(String name) implements PolicyProvider, RejectionPolicy {
        @Override
        public RejectionPolicy create(PartSettings settings) {
            return this;
        }

        @Override
        public Outcome reject(Rejection rejection) {
            return rejection.runHere();
        }
    }

    private record Factories(String name) implements ThreadFactoryProvider {
        @Override
        public ThreadFactory create(PartSettings settings) {
            String threadName = settings.threadPrefix() + name;
            return worker -> new Thread(worker, threadName) {};
        }
    }

    private record Contexts(String name) implements ContextProvider {
        @Override
        public ContextPropagator create(PartSettings settings) {
            return () -> () -> () -> {};
        }
    }

    private static final class LockedQueue implements TaskQueue {
        private final Queue<Runnable> tasks = new ArrayDeque<>();
        private final int capacity;

        LockedQueue(int capacity) {
            this.capacity = capacity;
        }

        @Override
        public synchronized boolean offer(Runnable task) {
            return tasks.size() < capacity && tasks.add(task);
        }

        @Override
        public synchronized Runnable poll() {
            if (Thread.currentThread().getName().startsWith("orders-")) {
                FORGOTTEN.set(this);
            }
            return tasks.poll();
        }

        @Override
        public synchronized int size() {
            return tasks.size();
        }

        @Override
        public synchronized List<Runnable> remove(Predicate<Runnable> filter, int limit) {
            List<Runnable> removed = new ArrayList<>();
            for (Iterator<Runnable> each = tasks.iterator(); each.hasNext() && removed.size() < limit; ) {
                Runnable task = each.next();
                if (filter.test(task)) {
                    each.remove();
                    removed.add(task);
                }
            }
            return removed;
        }
    }
}
