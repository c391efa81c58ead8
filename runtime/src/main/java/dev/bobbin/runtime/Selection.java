package dev.bobbin.runtime;

import static java.util.stream.Collectors.joining;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts that can be had for some settings at one moment.
 *
 * @param config the settings
 * @param picks the parts there are, in the order in which they are named
 * @param problems why the others cannot be had from their best providers
 * @param pending whether a provider has yet to answer
 */
record Selection(PoolConfig config, List<Pick> picks, List<Order.Failed> problems, boolean pending) {
    /** A part and the order that it came from. */
    record Pick(Order order, Object part) {
        Offer offer() {
            return order.offer();
        }
    }

    boolean isComplete() {
        return !pending && problems.isEmpty();
    }

    boolean hasEveryPart() {
        return picks.size() == Need.of(config).size();
    }

    String cause() {
        return problems.stream().map(Order.Failed::cause).collect(joining("; "));
    }

    boolean hasBadSettings() {
        return problems.stream().anyMatch(Order.Failed::badSettings);
    }

    Selection without(Offer offer) {
        return new Selection(
                config, picks.stream().filter(pick -> pick.offer() != offer).toList(), problems, pending);
    }

    /** Returns whether a pool that is wired to one of the two would be no different on the other. */
    boolean wiresLike(Selection other) {
        return config.equals(other.config) && orders().equals(other.orders());
    }

    List<Order> orders() {
        return picks.stream().map(Pick::order).toList();
    }

    Optional<Pick> pick(Need need) {
        return picks.stream().filter(pick -> need.isMetBy(pick.offer())).findFirst();
    }

    Optional<Pick> queue() {
        return pick(new Need(PartKind.QUEUE, config.queue()));
    }

    List<PartInfo> describe() {
        return Need.of(config).stream()
                .map(need -> pick(need).map(pick -> pick.offer().info()).orElseGet(need::standIn))
                .toList();
    }

    /** Names the queues and factories that come or go when a pool changes from {@code before} to this. */
    String calledInChangeFrom(@Nullable Selection before) {
        List<Order> old = before == null ? List.of() : before.orders();
        return Stream.concat(orders().stream(), old.stream())
                .filter(order -> old.contains(order) != orders().contains(order))
                .map(Order::offer)
                .filter(offer -> offer.kind() == PartKind.QUEUE || offer.kind() == PartKind.FACTORY)
                .map(Offer::toString)
                .collect(joining(" and "));
    }

    /** Returns the parts for the engine, which stands in for those left out. */
    Parts parts() {
        Parts parts = Parts.none();
        List<ContextPropagator> propagators = new ArrayList<>();
        for (Pick pick : picks) {
            PartKind kind = pick.offer().kind();
            parts = switch (kind) {
                case QUEUE -> parts.withQueue((TaskQueue) pick.part());
                case POLICY -> parts.withPolicy((RejectionPolicy) pick.part());
                case FACTORY -> parts.withThreadFactory((ThreadFactory) pick.part());
                case CONTEXT -> {
                    propagators.add((ContextPropagator) pick.part());
                    yield parts.withContext(List.copyOf(propagators));
                }
            };
            parts = parts.withSource(kind, sourceOf(kind));
        }
        return parts;
    }

    private String sourceOf(PartKind kind) {
        return picks.stream()
                .filter(pick -> pick.offer().kind() == kind)
                .map(pick -> "bundle " + pick.offer().bundle())
                .distinct()
                .collect(joining(" or "));
    }
}
