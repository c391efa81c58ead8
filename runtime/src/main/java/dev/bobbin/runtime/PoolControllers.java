package dev.bobbin.runtime;

import dev.bobbin.executor.WiredPool;
import dev.bobbin.runtime.Publisher.Publication;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.BundleContext;

/** A controller for each configuration, and what they share: the providers, the pools' names and the publisher. */
final class PoolControllers {
    /** How long a leaving provider waits for its pools to get off its parts. After that they do so without it. */
    private static final Duration DETACH_TIMEOUT = Duration.ofSeconds(2);

    private final Background background;
    private final PartCatalog catalog;
    private final Publisher publisher;
    private final PoolStates states;
    private final Map<String, PoolController> byPid = new ConcurrentHashMap<>();
    private final Set<Wiring> draining = ConcurrentHashMap.newKeySet();
    private final NameClaims<PoolController> names = new NameClaims<>(PoolController::requestPass);
    private volatile boolean closed;

    PoolControllers(BundleContext context, Publisher publisher, PoolStates states, Background background, Log log) {
        this.background = background;
        this.publisher = publisher;
        this.states = states;
        this.catalog = new PartCatalog(context, background, log, this::requestPasses, this::detachFrom);
    }

    void open() {
        publisher.open();
        catalog.open();
    }

    /** Drains every pool and waits. */
    void close() {
        closed = true;
        publisher.close();
        byPid.clear();
        catalog.close();
    }

    /** Takes up whatever could not be finished earlier. */
    void tick() {
        catalog.retryFailedLoads();
        byPid.values().forEach(PoolController::requestPassIfDue);
    }

    boolean isClosed() {
        return closed;
    }

    PartCatalog catalog() {
        return catalog;
    }

    PoolStates states() {
        return states;
    }

    Collection<PoolController> all() {
        return byPid.values();
    }

    Set<String> pids() {
        return Set.copyOf(byPid.keySet());
    }

    Optional<PoolController> byPid(String pid) {
        return Optional.ofNullable(byPid.get(pid));
    }

    /** Returns the PID of the configuration that has this pool name. */
    Optional<String> holderOf(String name) {
        return names.holder(name).map(PoolController::pid);
    }

    void update(String pid, PoolProperties properties) {
        PoolController controller = byPid.compute(pid, (unused, existing) -> {
            PoolController target = existing == null ? new PoolController(pid, this, catalog, background) : existing;
            target.update(properties);
            return target;
        });
        // Claimed here, where configurations come in order, so that the first of two gets the name.
        if (properties.config() != null) {
            names.claim(controller, properties.name());
        }
        controller.requestPass();
    }

    void delete(String pid) {
        byPid(pid).ifPresent(controller -> {
            controller.delete();
            controller.requestPass();
        });
    }

    /** Claims a name, and says who has it if that is another configuration. */
    Optional<String> claim(PoolController controller, String name) {
        names.claim(controller, name);
        return nameConflict(controller.pid(), name);
    }

    Optional<String> nameConflict(String pid, String name) {
        return holderOf(name)
                .filter(holder -> !holder.equals(pid))
                .map(holder -> "name=" + name + ": the configuration " + holder + " has that name already");
    }

    /** Frees a controller's other names, and drops the controller itself once its configuration is gone. */
    void release(PoolController controller, Set<String> keptNames) {
        names.keepOnly(controller, keptNames);
        byPid.computeIfPresent(
                controller.pid(), (unused, current) -> current == controller && current.isFinished() ? null : current);
    }

    Publication adopt(WiredPool pool) {
        Publication publication = publisher.adopt(pool);
        // close() sets the flag and then looks at the pools, and this does the reverse, so one sees the other.
        if (closed) {
            publication.retire();
        }
        return publication;
    }

    /** Remembers a deleted pool until it has drained, since its parts may leave before then. */
    void trackDrain(Wiring wiring, CompletableFuture<?> drained) {
        draining.add(wiring);
        drained.thenRun(() -> draining.remove(wiring));
    }

    private void requestPasses() {
        all().forEach(PoolController::requestPass);
    }

    /**
     * Gets the pools off a provider's parts while its bundle can still load classes. If another provider has the same
     * name, the old part serves for a moment longer, until the new one is made.
     */
    private void detachFrom(NamedProvider provider) {
        List<PoolController> users = all().stream()
                .filter(controller -> controller.requests().hasAsked(provider))
                .toList();
        if (catalog.best(new PartName(provider.kind(), provider.name())).isPresent()) {
            new Deadline(PartCatalog.HANDOVER)
                    .awaitKeepingInterrupt(
                            users.stream().map(PoolController::settled).toList());
        }
        provider.markGone();
        Deadline deadline = new Deadline(DETACH_TIMEOUT);
        deadline.awaitKeepingInterrupt(
                users.stream().map(PoolController::afterNextPass).toList());
        deadline.awaitKeepingInterrupt(draining.stream()
                .map(wiring -> CompletableFuture.runAsync(() -> wiring.stopUsing(provider), background))
                .toList());
        // A part's thread-locals, or an idle worker's stack, would keep the bundle's class loader.
        for (PoolController user : users) {
            states.get(user.pid()).map(PoolState::pool).ifPresent(pool -> background.execute(pool::renewWorkers));
        }
    }
}
