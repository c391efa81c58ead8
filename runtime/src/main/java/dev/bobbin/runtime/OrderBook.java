package dev.bobbin.runtime;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.runtime.Selection.Pick;
import dev.bobbin.spi.PartSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One pool's orders. A part is ordered once for a provider and its settings, so an edit leaves alone the parts that it
 * does not concern. One thread at a time selects; any may look.
 */
final class OrderBook {
    private record Key(Offer offer, PartSettings settings) {}

    private final PartCatalog catalog;
    private final Runnable onAnswer;
    private final Map<Key, Order> orders = new ConcurrentHashMap<>();
    private final Set<Offer> suppliers = ConcurrentHashMap.newKeySet();
    private final Set<Order> wanted = new HashSet<>();

    OrderBook(PartCatalog catalog, Runnable onAnswer) {
        this.catalog = catalog;
        this.onAnswer = onAnswer;
    }

    /**
     * Orders what the settings need from the best providers, and returns at once with what there is so far.
     *
     * @param serving the parts in use under these very settings, which stay until a better provider has delivered
     */
    Selection select(PoolConfig config, @Nullable Selection serving) {
        List<Pick> picks = new ArrayList<>();
        List<Order.Failed> problems = new ArrayList<>();
        boolean pending = false;
        for (Need need : Need.of(config)) {
            Offer offer = catalog.best(need).orElse(null);
            if (offer == null) {
                problems.add(new Order.Failed(catalog.whyMissing(need), false));
                continue;
            }
            Order order = orders.computeIfAbsent(
                    new Key(offer, PartSettings.of(config, need.kind())),
                    key -> Order.place(key.offer(), key.settings(), onAnswer));
            wanted.add(order);
            suppliers.add(offer);
            Order.Result result = order.result();
            if (result instanceof Order.Ready ready) {
                picks.add(new Pick(order, ready.part()));
                continue;
            }
            if (result instanceof Order.Failed failed) {
                problems.add(failed);
            } else {
                pending = true;
            }
            stillUsable(serving, need).ifPresent(picks::add);
        }
        return new Selection(config, picks, problems, pending);
    }

    /** Drops the orders that are neither in use nor selected since the last sweep, so no old queue is used again. */
    void sweep(List<Order> inUse) {
        wanted.addAll(inUse);
        for (Order order : orders.values()) {
            if (!wanted.contains(order)) {
                forget(order);
                order.abandon();
            }
        }
        wanted.clear();
        suppliers.removeIf(Offer::isGone);
    }

    /** Drops every order. */
    void clear() {
        wanted.clear();
        sweep(List.of());
    }

    /** Has the next selection ask again for the parts that failed. */
    void forgetFailures() {
        orders.values().removeIf(Order::hasFailed);
    }

    /** Has the next selection ask again for this part. */
    void forget(Order order) {
        orders.values().remove(order);
    }

    /** Returns whether this provider has ever been asked for a part, so that the workers may have run its code. */
    boolean involves(Offer offer) {
        return suppliers.contains(offer);
    }

    /** Takes over the parts that another book has ready, for a trial that will not use them. */
    void borrowFrom(OrderBook other) {
        other.orders.forEach((key, order) -> {
            if (order.result() instanceof Order.Ready) {
                orders.put(key, order);
            }
        });
    }

    private static Optional<Pick> stillUsable(@Nullable Selection serving, Need need) {
        return Optional.ofNullable(serving)
                .flatMap(selection -> selection.pick(need))
                .filter(pick -> !pick.offer().isGone() && !pick.order().hasFailed());
    }
}
