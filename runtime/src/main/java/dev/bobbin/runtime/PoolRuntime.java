package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.Traces;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The component that the wiring lives in. It needs no other bundle's service to stay up, so the pools do not either. */
@Component(immediate = true, configurationPolicy = ConfigurationPolicy.IGNORE)
public final class PoolRuntime implements PoolRegistry {
    private static final long RECHECK_MILLIS = 100;

    private final Background background = new Background();
    private final PoolStates states;
    private final Publisher publisher;
    private final PoolControllers controllers;
    private final Configurations configurations;

    /** Under OpenTelemetry's agent every pool names this part by default, so it must need no other bundle. */
    private final Optional<ServiceRegistration<ContextProvider>> traces;

    /** Starts to look for parts and configurations. */
    @Activate
    public PoolRuntime(BundleContext context, @Reference Log log) {
        traces = Traces.ofAgent().map(provider -> context.registerService(ContextProvider.class, provider, null));
        states = new PoolStates(background, log);
        publisher = new Publisher(context, background, log);
        controllers = new PoolControllers(context, publisher, states, background, log);
        controllers.open();
        configurations = new Configurations(context, controllers, background, log);
        background.onEachTick(() -> {
            configurations.readAllIfStale();
            controllers.tick();
            publisher.tick();
        });
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void bindAdmin(ConfigurationAdmin admin) {
        configurations.bind(admin);
    }

    void unbindAdmin(ConfigurationAdmin admin) {
        configurations.unbind(admin);
    }

    @Deactivate
    void deactivate() {
        try (background) {
            configurations.close();
            controllers.close();
            traces.ifPresent(ServiceRegistration::unregister);
        }
    }

    @Override
    public List<PoolState> pools() {
        return states.all();
    }

    @Override
    public Optional<PoolState> byPid(String pid) {
        return states.get(pid);
    }

    @Override
    public Optional<PoolState> byName(String name) {
        return controllers
                .holderOf(name)
                .flatMap(states::get)
                .filter(state -> state.info().name().equals(name))
                .or(() -> pools().stream()
                        .filter(state -> state.info().name().equals(name))
                        .findFirst());
    }

    @Override
    public List<PartInfo> parts() {
        return controllers.catalog().parts();
    }

    @Override
    public void setUnreadableFiles(Map<String, String> causes) {
        configurations.setUnreadableFiles(causes);
    }

    @Override
    public void addObserver(Observer observer) {
        states.addObserver(observer);
    }

    @Override
    public void removeObserver(Observer observer) {
        states.removeObserver(observer);
    }

    @Override
    public void check(String pid, Map<String, ?> properties) throws InterruptedException {
        PoolConfig config = PoolProperties.parse(pid, properties);
        Optional<String> conflict = controllers.nameConflict(pid, config.name());
        if (conflict.isPresent()) {
            throw new IllegalArgumentException(conflict.get());
        }
        new Deadline(NamedProvider.TIMEOUT).await(controllers.catalog().loads());
        Semaphore answers = new Semaphore(0);
        PartRequests dryRun = new PartRequests(controllers.catalog(), answers::release);
        controllers.byPid(pid).ifPresent(controller -> dryRun.copyReadyFrom(controller.requests()));
        try {
            Selection selection = dryRun.select(config, null);
            while (selection.pending() && selection.problems().isEmpty()) {
                answers.tryAcquire(RECHECK_MILLIS, MILLISECONDS);
                selection = dryRun.select(config, null);
            }
            if (!selection.isComplete()) {
                throw new IllegalArgumentException(selection.cause());
            }
        } finally {
            dryRun.clear();
        }
    }

    @Override
    public boolean awaitApplied(String pid, Duration timeout) throws InterruptedException {
        Deadline deadline = new Deadline(timeout);
        return awaitInputs(deadline)
                && deadline.await(controllers.byPid(pid).map(PoolController::settled).stream()
                        .toList());
    }

    @Override
    public boolean awaitApplied(Duration timeout) throws InterruptedException {
        Deadline deadline = new Deadline(timeout);
        // Twice, since a name that one pool gives up in the first round may let another start.
        return awaitInputs(deadline) && awaitControllers(deadline) && awaitControllers(deadline);
    }

    private boolean awaitInputs(Deadline deadline) throws InterruptedException {
        return deadline.await(List.of(configurations.delivered()))
                && deadline.await(controllers.catalog().loads());
    }

    private boolean awaitControllers(Deadline deadline) throws InterruptedException {
        return deadline.await(
                controllers.all().stream().map(PoolController::settled).toList());
    }
}
