package dev.bobbin.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PoolConfig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.osgi.framework.BundleContext;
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
    private final Slots slots;
    private final Configurations configurations;

    /** Starts to look for parts and configurations. */
    @Activate
    public PoolRuntime(BundleContext context, @Reference Log log) {
        slots = new Slots(context, background, log);
        slots.open();
        configurations = new Configurations(context, slots, background, log);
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
            slots.close();
        }
    }

    @Override
    public List<PoolState> pools() {
        return slots.all().stream().flatMap(slot -> slot.state().stream()).toList();
    }

    @Override
    public Optional<PoolState> byPid(String pid) {
        return slots.byPid(pid).flatMap(Slot::state);
    }

    @Override
    public Optional<PoolState> byName(String name) {
        return slots.holderOf(name)
                .flatMap(Slot::state)
                .filter(state -> state.info().name().equals(name))
                .or(() -> pools().stream()
                        .filter(state -> state.info().name().equals(name))
                        .findFirst());
    }

    @Override
    public List<PartInfo> parts() {
        return slots.catalog().parts();
    }

    @Override
    public void addObserver(Observer observer) {
        slots.addObserver(observer);
    }

    @Override
    public void removeObserver(Observer observer) {
        slots.removeObserver(observer);
    }

    @Override
    public void check(String pid, Map<String, ?> properties) throws InterruptedException {
        PoolConfig config = PoolProperties.parse(pid, properties);
        Optional<String> clash = slots.clash(pid, config.name());
        if (clash.isPresent()) {
            throw new IllegalArgumentException(clash.get());
        }
        new Deadline(Offer.PATIENCE).await(slots.catalog().introductions());
        Semaphore answers = new Semaphore(0);
        OrderBook trial = new OrderBook(slots.catalog(), answers::release);
        slots.byPid(pid).ifPresent(slot -> trial.borrowFrom(slot.orders()));
        try {
            Selection selection = trial.select(config, null);
            while (selection.pending() && selection.problems().isEmpty()) {
                answers.tryAcquire(RECHECK_MILLIS, MILLISECONDS);
                selection = trial.select(config, null);
            }
            if (!selection.isComplete()) {
                throw new IllegalArgumentException(selection.cause());
            }
        } finally {
            trial.clear();
        }
    }

    @Override
    public boolean awaitApplied(String pid, Duration timeout) throws InterruptedException {
        Deadline deadline = new Deadline(timeout);
        return awaitInputs(deadline)
                && deadline.await(slots.byPid(pid).map(Slot::settled).stream().toList());
    }

    @Override
    public boolean awaitApplied(Duration timeout) throws InterruptedException {
        Deadline deadline = new Deadline(timeout);
        // Twice, since a name that one pool gives up in the first round may let another start.
        return awaitInputs(deadline) && awaitSlots(deadline) && awaitSlots(deadline);
    }

    private boolean awaitInputs(Deadline deadline) throws InterruptedException {
        return deadline.await(List.of(configurations.delivered()))
                && deadline.await(slots.catalog().introductions());
    }

    private boolean awaitSlots(Deadline deadline) throws InterruptedException {
        return deadline.await(slots.all().stream().map(Slot::settled).toList());
    }
}
