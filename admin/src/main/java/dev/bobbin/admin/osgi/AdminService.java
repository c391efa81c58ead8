package dev.bobbin.admin.osgi;

import static java.util.Comparator.comparing;

import dev.bobbin.admin.Ticker;
import dev.bobbin.admin.internal.AbstractAdmin;
import dev.bobbin.admin.internal.Events;
import dev.bobbin.admin.internal.Monitor;
import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.StoredPool;
import dev.bobbin.runtime.Log;
import dev.bobbin.runtime.PoolRegistry;
import dev.bobbin.runtime.PoolState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** The host for OSGi: the runtime's pools, listener services and the editor. Pools can be seen without Configuration Admin. */
@Component(service = PoolAdmin.class, immediate = true, configurationPolicy = ConfigurationPolicy.IGNORE)
public final class AdminService extends AbstractAdmin {
    private final PoolSeekers seekers = new PoolSeekers();
    private final PoolRegistry registry;
    private final Log log;
    private final Bundle framework;
    private final Listeners listeners;
    private final Monitor monitor;
    private final PoolRegistry.Observer observer = this::changed;
    private final Ticker ticker = new Ticker("bobbin-admin", () -> this.active, this::round);
    private final PoolEditor editor;
    private final UnreadableFiles unreadable;
    private final ServiceRegistration<ListenerHook> hook;
    private volatile boolean active = true;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    volatile @Nullable ConfigurationAdmin configurations;

    /** Starts to watch. */
    @Activate
    public AdminService(BundleContext context, @Reference PoolRegistry registry, @Reference Log log) {
        super(log::warn);
        this.registry = registry;
        this.log = log;
        framework = context.getBundle(Constants.SYSTEM_BUNDLE_LOCATION);
        context.addBundleListener(seekers);
        hook = context.registerService(ListenerHook.class, seekers, null);
        FileInstall fileInstall = FileInstall.of(context);
        PoolFiles files = PoolFiles.of(context, fileInstall);
        unreadable = new UnreadableFiles(fileInstall, files::folders, registry::setUnreadableFiles);
        editor = new PoolEditor(registry, this::configurations, hook.getReference(), files, unreadable);
        listeners = new Listeners(context, mailboxes);
        listeners.open();
        monitor = new Monitor((pid, event) -> publish(event), log::warn, System::nanoTime);
        registry.addObserver(observer);
        ticker.start();
    }

    @Deactivate
    void deactivate(BundleContext context) {
        registry.removeObserver(observer);
        hook.unregister();
        context.removeBundleListener(seekers);
        listeners.close();
        mailboxes.clear();
        active = false;
        ticker.stopIfUnwanted();
        registry.setUnreadableFiles(Map.of());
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
        unreadable.look();
        return registry.awaitApplied(timeout);
    }

    @Override
    protected Optional<Running> running(String name) {
        return registry.byName(name)
                .flatMap(state ->
                        Optional.ofNullable(state.pool()).map(pool -> new Running(state.pid(), state.info(), pool)));
    }

    @Override
    protected Monitor monitor() {
        return monitor;
    }

    @Override
    protected boolean resumeWatching() {
        return ticker.start();
    }

    private void changed(@Nullable PoolState before, @Nullable PoolState after) {
        if (after != null) {
            monitor.changed(after.pid(), after.info(), after.pool());
        } else if (before != null) {
            monitor.removed(before.pid());
        }
        ticker.start();
    }

    private void round() {
        mailboxes.resume();
        monitor.sample();
        unreadable.look();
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
        mailboxes.post(event);
        if (event.kind().isAlert()) {
            log.warn(Events.logLine(event));
        } else {
            log.info(Events.logLine(event));
        }
    }
}
