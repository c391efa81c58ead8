package dev.bobbin.admin.osgi;

import static java.util.Comparator.comparing;

import dev.bobbin.admin.Events;
import dev.bobbin.admin.Monitor;
import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.StoredPool;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.runtime.Background;
import dev.bobbin.runtime.Log;
import dev.bobbin.runtime.PoolRegistry;
import dev.bobbin.runtime.PoolState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.service.ListenerHook;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;

/** Puts the monitor, the listeners and the editor behind one service. Pools can be seen without Configuration Admin. */
@Component(immediate = true, configurationPolicy = ConfigurationPolicy.IGNORE)
public final class AdminService implements PoolAdmin {
    private final ExecutorService threads = Background.newPool("bobbin-admin", "cached");
    private final PoolSeekers seekers = new PoolSeekers();
    private final PoolRegistry registry;
    private final Log log;
    private final Bundle framework;
    private final Listeners listeners;
    private final Monitor monitor;
    private final PoolEditor editor;
    private final ServiceRegistration<ListenerHook> hook;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable ConfigurationAdmin configurations;

    /** Starts to watch. */
    @Activate
    public AdminService(BundleContext context, @Reference PoolRegistry registry, @Reference Log log) {
        this.registry = registry;
        this.log = log;
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION);
        context.addBundleListener(seekers);
        hook = context.registerService(ListenerHook.class, seekers, null);
        editor = new PoolEditor(registry, this::configurations, hook.getReference(), PoolFiles.of(context));
        listeners = new Listeners(context, threads, log::warn);
        listeners.open();
        monitor = new Monitor(this::publish, log::warn, System::nanoTime);
        // Before any event, so that the one lasting thread is not one that a listener has left its thread-locals on.
        threads.execute(monitor::sampleUntilInterrupted);
        registry.addObserver(monitor);
    }

    @Deactivate
    void deactivate(BundleContext context) {
        registry.removeObserver(monitor);
        hook.unregister();
        context.removeBundleListener(seekers);
        listeners.close();
        threads.shutdownNow();
    }

    @Override
    public List<PoolInfo> pools() {
        return stored().stream().map(StoredPool::info).toList();
    }

    @Override
    public List<StoredPool> stored() {
        return registry.pools().stream()
                .map(state -> new StoredPool(state.pid(), state.file(), state.stored(), state.info()))
                .sorted(comparing(StoredPool::info, comparing(PoolInfo::name).thenComparing(PoolInfo::status)))
                .toList();
    }

    @Override
    public Optional<PoolInfo> pool(String name) {
        return registry.byName(name).map(PoolState::info);
    }

    @Override
    public Optional<PoolStats> stats(String name) {
        return registry.byName(name).map(PoolState::pool).map(ThreadPool::stats);
    }

    @Override
    public Optional<PoolReport> report(String name) {
        return registry.byName(name).flatMap(monitor::report);
    }

    @Override
    public List<PartInfo> parts() {
        return registry.parts();
    }

    @Override
    public List<WaitingConsumer> waitingConsumers() {
        return seekers.unserved(registry.pools().stream()
                .filter(state -> state.pool() != null)
                .map(state -> state.info().name())
                .toList());
    }

    @Override
    public Change create(String name, Map<String, String> settings) {
        return editor.create(name, settings);
    }

    @Override
    public Change update(String name, Map<String, String> changes) {
        return editor.update(name, changes);
    }

    @Override
    public Change delete(String name) {
        return editor.delete(name);
    }

    @Override
    public Change updateStored(String pid, Map<String, String> basis, Map<String, String> changes) {
        return editor.updateStored(pid, basis, changes);
    }

    @Override
    public Change deleteStored(String pid, Map<String, String> basis) {
        return editor.deleteStored(pid, basis);
    }

    @Override
    public boolean awaitApplied(Duration timeout) throws InterruptedException {
        return registry.awaitApplied(timeout);
    }

    private ConfigurationAdmin configurations() {
        ConfigurationAdmin present = configurations;
        if (present == null) {
            throw new IllegalStateException("Configuration Admin is not running, so no change can be stored");
        }
        return present;
    }

    private void publish(PoolEvent event) {
        // Parts leave before the pools do when the framework stops, which is no cause for alarm.
        if (framework.getState() == Bundle.STOPPING) {
            return;
        }
        listeners.post(event);
        if (event.kind().isAlert()) {
            log.warn(Events.logLine(event));
        } else {
            log.info(Events.logLine(event));
        }
    }
}
