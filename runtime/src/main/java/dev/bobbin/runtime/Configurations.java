package dev.bobbin.runtime;

import static dev.bobbin.runtime.PoolRegistry.FACTORY_PID;

import java.io.IOException;
import java.util.Comparator;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.SynchronousConfigurationListener;

/**
 * Passes the pools' configurations from Configuration Admin to their controllers, in order.
 *
 * <p>It listens, where a {@code ManagedServiceFactory} would be usual, for two reasons. File Install makes no factory
 * configuration of {@code dev.bobbin.pool~orders.cfg}. And a change is queued here before {@code update} returns, so
 * whoever made it can wait for its result.
 *
 * <p>If a change is missed for lack of threads or memory, all the configurations are read again as soon as that works.
 */
final class Configurations implements AutoCloseable {
    private static final String FILTER =
            "(|(service.factoryPid=%1$s)(service.pid=%1$s)(service.pid=%1$s~*))".formatted(FACTORY_PID);

    private final PoolControllers controllers;
    private final Background background;
    private final Log log;
    private final Executor inOrder;
    private final AtomicReference<@Nullable ConfigurationAdmin> admin = new AtomicReference<>();
    private final ServiceRegistration<SynchronousConfigurationListener> registration;
    private final ServiceReference<?> reference;
    private volatile Map<String, String> unreadableFiles = Map.of();
    private volatile boolean stale;

    Configurations(BundleContext context, PoolControllers controllers, Background background, Log log) {
        this.controllers = controllers;
        this.background = background;
        this.log = log;
        this.inOrder = background.serialExecutor();
        this.registration = context.registerService(SynchronousConfigurationListener.class, this::changed, null);
        this.reference = registration.getReference();
    }

    void bind(ConfigurationAdmin arrived) {
        admin.set(arrived);
        stale = true;
        readAllIfStale();
    }

    /** The pools carry on as they are until a Configuration Admin is back. */
    void unbind(ConfigurationAdmin left) {
        admin.compareAndSet(left, null);
    }

    /** See {@link PoolRegistry#setUnreadableFiles}. */
    void setUnreadableFiles(Map<String, String> causes) {
        if (!causes.equals(unreadableFiles)) {
            unreadableFiles = Map.copyOf(causes);
            stale = true;
            readAllIfStale();
        }
    }

    /** Called at each tick. */
    void readAllIfStale() {
        if (stale) {
            try {
                inOrder.execute(this::catchUp);
            } catch (RejectedExecutionException | OutOfMemoryError shortage) {
                // It is still stale at the next tick.
            }
        }
    }

    /** Returns a future that is done when every change made so far has reached its controller. */
    Future<?> delivered() {
        FutureTask<?> delivered = new FutureTask<>(this::catchUp, null);
        background.retryWhileRejected(() -> inOrder.execute(delivered));
        return delivered;
    }

    @Override
    public void close() {
        registration.unregister();
    }

    private void changed(ConfigurationEvent event) {
        try {
            enqueue(event);
        } catch (RejectedExecutionException | OutOfMemoryError shortage) {
            stale = true;
        }
    }

    private void enqueue(ConfigurationEvent event) {
        String pid = event.getPid();
        ConfigurationAdmin source = admin.get();
        boolean ours = FACTORY_PID.equals(event.getFactoryPid())
                || pid.equals(FACTORY_PID)
                || pid.startsWith(FACTORY_PID + "~");
        if (!ours || source == null) {
            return;
        }
        if (event.getType() == ConfigurationEvent.CM_DELETED) {
            deliver(() -> controllers.delete(pid));
        } else if (event.getType() == ConfigurationEvent.CM_UPDATED) {
            try {
                // A look-up by PID, since listConfigurations goes through every configuration there is.
                Configuration configuration = source.getConfiguration(pid, null);
                deliver(() -> read(configuration, pid).ifPresent(read -> controllers.update(pid, read)));
            } catch (IOException | IllegalStateException e) {
                log.error("Cannot read the configuration " + pid + ": " + e);
            }
        }
    }

    private void deliver(Runnable change) {
        inOrder.execute(() -> {
            try {
                change.run();
            } catch (OutOfMemoryError shortage) {
                stale = true;
            }
        });
    }

    private void catchUp() {
        ConfigurationAdmin source = admin.get();
        if (stale) {
            stale = false;
            try {
                if (source != null) {
                    readAll(source);
                }
            } catch (OutOfMemoryError shortage) {
                stale = true;
            }
        }
    }

    private void readAll(ConfigurationAdmin source) {
        Map<String, PoolProperties> found = new HashMap<>();
        try {
            Configuration[] listed = source.listConfigurations(FILTER);
            for (Configuration configuration : listed == null ? List.<Configuration>of() : List.of(listed)) {
                pidOf(configuration).ifPresent(pid -> read(configuration, pid).ifPresent(read -> found.put(pid, read)));
            }
        } catch (IOException | InvalidSyntaxException | IllegalStateException e) {
            if (source.equals(admin.get())) {
                log.error("Cannot list the pools' configurations: " + e);
            }
            return;
        }
        markUnreadable(found);
        // A Configuration Admin that was stopping may have listed less than it has.
        if (source.equals(admin.get())) {
            controllers.pids().stream().filter(pid -> !found.containsKey(pid)).forEach(controllers::delete);
            found.entrySet().stream()
                    .sorted(Comparator.comparing((Map.Entry<String, PoolProperties> entry) ->
                                    !entry.getValue().isNamedAfter(entry.getKey()))
                            .thenComparing(Map.Entry::getKey))
                    .forEach(entry -> controllers.update(entry.getKey(), entry.getValue()));
        }
    }

    /** Makes each unreadable file's configuration invalid. A file that has none is listed under its own URI. */
    private void markUnreadable(Map<String, PoolProperties> byPid) {
        Map<String, String> pidByFile = new HashMap<>();
        byPid.forEach((pid, properties) -> pidByFile.put(properties.file(), pid));
        unreadableFiles.forEach((file, cause) -> byPid.compute(pidByFile.getOrDefault(file, file), (pid, lastRead) -> {
            PoolProperties known =
                    lastRead != null ? lastRead : PoolProperties.read(pid, Map.of(PoolProperties.FILE_KEY, file));
            return new PoolProperties(file, known.name(), known.given(), null, cause);
        }));
    }

    private static Optional<String> pidOf(Configuration configuration) {
        try {
            return Optional.of(configuration.getPid());
        } catch (IllegalStateException deleted) {
            return Optional.empty();
        }
    }

    /** Returns nothing for one that has been deleted since, as that event is next in line. */
    private Optional<PoolProperties> read(Configuration configuration, String pid) {
        Dictionary<String, Object> properties;
        try {
            properties = configuration.getProperties() == null ? null : configuration.getProcessedProperties(reference);
        } catch (IllegalStateException deleted) {
            return Optional.empty();
        }
        return Optional.ofNullable(properties).map(given -> PoolProperties.read(pid, Dictionaries.toMap(given)));
    }
}
