package dev.bobbin.runtime;

import static dev.bobbin.runtime.PoolRegistry.FACTORY_PID;

import java.io.IOException;
import java.util.Comparator;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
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
 * Feeds the pools' configurations from Configuration Admin to their slots, in order.
 *
 * <p>It listens, where a {@code ManagedServiceFactory} would be usual, for two reasons. File Install makes no factory
 * configuration of {@code dev.bobbin.pool~orders.cfg}. And a change is in line here before {@code update} returns, so
 * whoever made it can wait for its result.
 */
final class Configurations implements AutoCloseable {
    private static final String FILTER =
            "(|(service.factoryPid=%1$s)(service.pid=%1$s)(service.pid=%1$s~*))".formatted(FACTORY_PID);

    private final Slots slots;
    private final Log log;
    private final Executor inOrder;
    private final AtomicReference<@Nullable ConfigurationAdmin> admin = new AtomicReference<>();
    private final ServiceRegistration<SynchronousConfigurationListener> registration;
    private final ServiceReference<?> reference;

    Configurations(BundleContext context, Slots slots, Executor background, Log log) {
        this.slots = slots;
        this.log = log;
        this.inOrder = new Lane(background, 1);
        this.registration = context.registerService(SynchronousConfigurationListener.class, this::changed, null);
        this.reference = registration.getReference();
    }

    void bind(ConfigurationAdmin arrived) {
        admin.set(arrived);
        inOrder.execute(() -> readAll(arrived));
    }

    /** The pools carry on as they are until a Configuration Admin is back. */
    void unbind(ConfigurationAdmin left) {
        admin.compareAndSet(left, null);
    }

    /** Returns a future that is done when every change made so far has reached its slot. */
    Future<?> delivered() {
        return CompletableFuture.runAsync(() -> {}, inOrder);
    }

    @Override
    public void close() {
        registration.unregister();
    }

    private void changed(ConfigurationEvent event) {
        String pid = event.getPid();
        ConfigurationAdmin source = admin.get();
        boolean ours = FACTORY_PID.equals(event.getFactoryPid())
                || pid.equals(FACTORY_PID)
                || pid.startsWith(FACTORY_PID + "~");
        if (!ours || source == null) {
            return;
        }
        if (event.getType() == ConfigurationEvent.CM_DELETED) {
            inOrder.execute(() -> slots.delete(pid));
        } else if (event.getType() == ConfigurationEvent.CM_UPDATED) {
            try {
                // A look-up by PID, since listConfigurations goes through every configuration there is.
                Configuration configuration = source.getConfiguration(pid, null);
                inOrder.execute(() -> read(configuration, pid).ifPresent(read -> slots.deliver(pid, read)));
            } catch (IOException | IllegalStateException e) {
                log.error("Cannot read the configuration " + pid + ": " + e);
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
        // One that was stopping may have listed less than it has.
        if (source.equals(admin.get())) {
            slots.pids().stream().filter(pid -> !found.containsKey(pid)).forEach(slots::delete);
            found.entrySet().stream()
                    .sorted(Comparator.comparing((Map.Entry<String, PoolProperties> entry) ->
                                    !entry.getValue().isNamedAfter(entry.getKey()))
                            .thenComparing(Map.Entry::getKey))
                    .forEach(entry -> slots.deliver(entry.getKey(), entry.getValue()));
        }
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
