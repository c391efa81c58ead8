package dev.bobbin.runtime;

import dev.bobbin.api.PoolInfo;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.runtime.PoolRegistry.Observer;
import dev.bobbin.runtime.Publisher.Publication;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** All the slots, and what they share: the parts, the names and the observers. */
final class Slots {
    /** How long a leaving provider waits for its pools to get off its parts, which then goes on without it. */
    private static final Duration MOVE_OUT = Duration.ofSeconds(2);

    /** Trouble that passes sooner than this is only bundles starting or being updated. */
    private static final Duration SETTLING = Duration.ofSeconds(1);

    private final Background background;
    private final Log log;
    private final PartCatalog catalog;
    private final Publisher publisher;
    private final Map<String, Slot> byPid = new ConcurrentHashMap<>();
    private final Set<Wiring> draining = ConcurrentHashMap.newKeySet();
    private final Names<Slot> names = new Names<>(Slot::nudge);
    private final List<Observer> observers = new CopyOnWriteArrayList<>();
    private volatile boolean closed;

    Slots(BundleContext context, Background background, Log log) {
        this.background = background;
        this.log = log;
        this.catalog = new PartCatalog(context, background, log, this::nudgeAll, this::moveOut);
        this.publisher = new Publisher(context, background, log);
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

    boolean isClosed() {
        return closed;
    }

    PartCatalog catalog() {
        return catalog;
    }

    Collection<Slot> all() {
        return byPid.values();
    }

    Set<String> pids() {
        return Set.copyOf(byPid.keySet());
    }

    Optional<Slot> byPid(String pid) {
        return Optional.ofNullable(byPid.get(pid));
    }

    Optional<Slot> holderOf(String name) {
        return names.holder(name);
    }

    void deliver(String pid, PoolProperties properties) {
        Slot slot = byPid.compute(pid, (unused, existing) -> {
            Slot target = existing == null ? new Slot(pid, this, catalog, background) : existing;
            target.deliver(properties);
            return target;
        });
        // Claimed here, where configurations come in order, so that the first of two gets the name.
        if (properties.config() != null) {
            names.claim(slot, properties.name());
        }
        slot.nudge();
    }

    void delete(String pid) {
        byPid(pid).ifPresent(slot -> {
            slot.delete();
            slot.nudge();
        });
    }

    /** Claims a name for a slot, and says who has it if that is another. */
    Optional<String> claim(Slot slot, String name) {
        names.claim(slot, name);
        return clash(slot.pid(), name);
    }

    Optional<String> clash(String pid, String name) {
        return names.holder(name)
                .filter(holder -> !holder.pid().equals(pid))
                .map(holder -> "name=" + name + ": the configuration " + holder.pid() + " has that name already");
    }

    /** Frees a slot's other names, and the slot itself once its configuration is gone. */
    void release(Slot slot, Set<String> kept) {
        names.keepOnly(slot, kept);
        byPid.computeIfPresent(slot.pid(), (unused, current) -> current == slot && slot.isVacant() ? null : current);
    }

    Publication adopt(WiredPool pool) {
        Publication publication = publisher.adopt(pool);
        // The partner is close(), which sets the flag and then looks at the pools: one of the two sees the other.
        if (closed) {
            publication.retire();
        }
        return publication;
    }

    /** Keeps an eye on a deleted pool until it has drained, since its parts may leave before then. */
    void watchDrain(Wiring wiring, CompletableFuture<?> drained) {
        draining.add(wiring);
        drained.thenRun(() -> draining.remove(wiring));
    }

    /** Sets a slot's state and tells the observers. The lock keeps that apart from an observer's first look. */
    void report(Slot slot, @Nullable PoolState after) {
        synchronized (observers) {
            PoolState before = slot.state().orElse(null);
            if (!Objects.equals(before, after)) {
                slot.setState(after);
                observers.forEach(observer -> tell(observer, before, after));
                if (after != null && observers.isEmpty() && !troubleOf(after).isEmpty()) {
                    background.after(SETTLING, () -> logIfUnheard(slot, after));
                }
            }
        }
    }

    void addObserver(Observer observer) {
        synchronized (observers) {
            observers.add(observer);
            all().forEach(slot -> slot.state().ifPresent(state -> tell(observer, null, state)));
        }
    }

    void removeObserver(Observer observer) {
        observers.remove(observer);
    }

    private void tell(Observer observer, @Nullable PoolState before, @Nullable PoolState after) {
        try {
            observer.changed(before, after);
        } catch (RuntimeException e) {
            log.error("Reporting a change to a pool failed: " + e);
        }
    }

    /** The admin bundle reports on pools, but a pool's trouble must not go unsaid where that is not installed. */
    private void logIfUnheard(Slot slot, PoolState state) {
        if (observers.isEmpty() && slot.state().equals(Optional.of(state))) {
            log.warn("Pool '" + state.info().name() + "' is " + state.info().status() + troubleOf(state));
        }
    }

    private static String troubleOf(PoolState state) {
        PoolInfo info = state.info();
        return (info.cause().isEmpty() ? "" : ": " + info.cause())
                + (info.refusedEdit().isEmpty() ? "" : "; an edit was refused: " + info.refusedEdit());
    }

    private void nudgeAll() {
        all().forEach(Slot::nudge);
    }

    /**
     * Gets the pools off a provider's parts while its bundle can still load classes. Where it has a successor, the old
     * part serves for a moment longer, until the new one is made.
     */
    private void moveOut(Offer offer) {
        List<Slot> users =
                all().stream().filter(slot -> slot.orders().involves(offer)).toList();
        if (catalog.best(new Need(offer.kind(), offer.name())).isPresent()) {
            new Deadline(PartCatalog.HANDOVER)
                    .linger(users.stream().map(Slot::settled).toList());
        }
        offer.markGone();
        Deadline deadline = new Deadline(MOVE_OUT);
        deadline.linger(users.stream().map(Slot::passed).toList());
        deadline.linger(draining.stream()
                .map(wiring -> CompletableFuture.runAsync(() -> wiring.leave(offer), background))
                .toList());
        // A part's thread-locals, or an idle worker's stack, would keep the bundle's class loader.
        users.forEach(
                slot -> slot.state().map(PoolState::pool).ifPresent(pool -> background.execute(pool::renewWorkers)));
    }
}
