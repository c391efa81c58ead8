package dev.bobbin.runtime;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.policies.AbortPolicy;
import dev.bobbin.policies.BlockPolicy;
import dev.bobbin.policies.CallerRunsPolicy;
import dev.bobbin.policies.DiscardOldestPolicy;
import dev.bobbin.policies.DiscardPolicy;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.ThreadFactories;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadFactory;

/**
 * What one pool runs on in place of the parts that are missing. Updating a bundle takes its parts away for a moment, and
 * the stand-ins are chosen so that no submitter can tell:
 *
 * <ul>
 *   <li>for a queue, a FIFO of the same capacity, and for a factory, platform threads;
 *   <li>for a stock policy, the same policy, from a copy of its class that the build puts in this bundle;
 *   <li>for any other policy, and for a propagator, one that has the submitter wait for the part to return.
 * </ul>
 *
 * One thread at a time uses this.
 */
final class StandIns {
    /** How long after a part has left submitters still wait for it. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final List<PolicyProvider> STOCK_POLICIES = List.of(
            new AbortPolicy(),
            new BlockPolicy(),
            new CallerRunsPolicy(),
            new DiscardPolicy(),
            new DiscardOldestPolicy());

    private record StandIn(PartSettings settings, Object instance) {}

    private final Duration grace;
    private Map<PartName, StandIn> inUse = Map.of();
    private Map<PartName, StandIn> proposed = Map.of();

    StandIns() {
        this(GRACE);
    }

    StandIns(Duration grace) {
        this.grace = grace;
    }

    /** Returns a selection's parts with a stand-in for each that it lacks. One that is in use already is kept. */
    Parts complete(Selection selection) {
        proposed = new HashMap<>();
        List<ContextPropagator> propagators = new ArrayList<>();
        Parts parts = Parts.none();
        for (PartName name : PartName.allIn(selection.config())) {
            Object instance = selection
                    .part(name)
                    .map(Selection.Part::instance)
                    .orElseGet(() -> standInFor(name, selection.config()));
            switch (name.kind()) {
                case QUEUE -> parts = parts.withQueue((TaskQueue) instance);
                case POLICY -> parts = parts.withPolicy((RejectionPolicy) instance);
                case FACTORY -> parts = parts.withThreadFactory((ThreadFactory) instance);
                case CONTEXT -> propagators.add((ContextPropagator) instance);
            }
            parts = parts.withSource(name.kind(), selection.sourceOf(name.kind()));
        }
        return parts.withContext(propagators);
    }

    /** Notes that the pool now runs on what {@link #complete} last returned, and lets waiting submitters go on. */
    void commit(Selection selection) {
        inUse.forEach((name, standIn) -> {
            if (standIn.instance() instanceof AwaitedPropagator awaited && !proposed.containsKey(name)) {
                awaited.resolve(selection
                        .part(name)
                        .map(part -> (ContextPropagator) part.instance())
                        .orElse(AwaitedPropagator.NO_CONTEXT));
            }
        });
        inUse = proposed;
    }

    private Object standInFor(PartName name, PoolConfig config) {
        PartSettings settings = PartSettings.of(config, name.kind());
        StandIn standIn = inUse.get(name);
        // A propagator's stand-in reads no settings, and must stay, as submitters may be waiting in it.
        if (standIn == null
                || (name.kind() != PartKind.CONTEXT && !standIn.settings().equals(settings))) {
            standIn = new StandIn(settings, create(name, settings));
        }
        proposed.put(name, standIn);
        return standIn.instance();
    }

    private Object create(PartName name, PartSettings settings) {
        return switch (name.kind()) {
            case QUEUE -> TaskQueues.fifo(settings.capacity());
            case POLICY -> stockPolicy(name.name(), settings).orElseGet(this::waitingPolicy);
            case FACTORY -> ThreadFactories.platform(settings);
            case CONTEXT -> new AwaitedPropagator(new Deadline(grace));
        };
    }

    private static Optional<RejectionPolicy> stockPolicy(String name, PartSettings settings) {
        try {
            return STOCK_POLICIES.stream()
                    .filter(provider -> provider.name().equals(name))
                    .findFirst()
                    .map(settings::create);
        } catch (IllegalArgumentException notTheStockPolicy) {
            // A plug-in that has the name of a stock policy may have other settings.
            return Optional.empty();
        }
    }

    /** The engine puts a task that is waiting for room before the new policy as soon as there is one. */
    private RejectionPolicy waitingPolicy() {
        Deadline deadline = new Deadline(grace);
        return rejection -> {
            long left = deadline.nanosLeft();
            return left > 0 ? rejection.awaitRoom(Duration.ofNanos(left)) : Outcome.REFUSED;
        };
    }
}
