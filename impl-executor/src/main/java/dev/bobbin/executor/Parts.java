package dev.bobbin.executor;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.ThreadFactories;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** An immutable set of part instances for one pool. A queue must be empty, and belong to no other pool. */
public final class Parts {
    private static final Parts NONE = new Parts(Map.of(), Map.of());
    private static final String STAND_IN = "the engine's stand-ins";
    private static final RejectionPolicy ABORT = rejection -> Outcome.REFUSED;

    private final Map<PartKind, Object> instances;
    private final Map<PartKind, String> sources;

    private Parts(Map<PartKind, Object> instances, Map<PartKind, String> sources) {
        this.instances = instances;
        this.sources = sources;
    }

    /** Returns the empty set. */
    public static Parts none() {
        return NONE;
    }

    /** Returns a copy with this queue. The queue's own bound counts, whatever {@code queue.capacity} says. */
    public Parts withQueue(TaskQueue queue) {
        return with(PartKind.QUEUE, queue);
    }

    /** Returns a copy with this policy. */
    public Parts withPolicy(RejectionPolicy policy) {
        return with(PartKind.POLICY, policy);
    }

    /** Returns a copy with this factory. */
    public Parts withThreadFactory(ThreadFactory factory) {
        return with(PartKind.FACTORY, factory);
    }

    /** Returns a copy with these propagators. The first is the outermost around a task. */
    public Parts withContext(List<ContextPropagator> propagators) {
        return with(PartKind.CONTEXT, List.copyOf(propagators));
    }

    /** Returns a copy that knows where a part came from, for the messages about its faults. */
    public Parts withSource(PartKind kind, String source) {
        return new Parts(instances, plus(sources, kind, source));
    }

    Parts with(PartKind kind, Object instance) {
        return new Parts(plus(instances, kind, Objects.requireNonNull(instance, kind.key())), sources);
    }

    private static <V> Map<PartKind, V> plus(Map<PartKind, V> map, PartKind kind, V value) {
        Map<PartKind, V> copy = new EnumMap<>(PartKind.class);
        copy.putAll(map);
        copy.put(kind, value);
        return copy;
    }

    boolean has(PartKind kind) {
        return instances.containsKey(kind);
    }

    Object get(PartKind kind) {
        return Objects.requireNonNull(instances.get(kind), kind.key());
    }

    /** Names a part in a message. */
    String describe(PartKind kind) {
        String source = sources.get(kind);
        return "the " + kind.key() + " "
                + (source != null ? "from " + source : get(kind).getClass().getName());
    }

    /** Fills the gaps. A stand-in of the {@code old} wiring stays, if its settings are the same. */
    Parts withStandIns(PoolConfig config, @Nullable Wiring old) {
        Parts complete = this;
        for (PartKind kind : PartKind.values()) {
            if (!has(kind)) {
                Object part = old != null
                                && STAND_IN.equals(old.parts.sources.get(kind))
                                && PartSettings.of(old.config, kind).equals(PartSettings.of(config, kind))
                        ? old.parts.get(kind)
                        : standIn(kind, config);
                complete = complete.with(kind, part).withSource(kind, STAND_IN);
            }
        }
        return complete;
    }

    static Object standIn(PartKind kind, PoolConfig config) {
        return switch (kind) {
            case QUEUE -> TaskQueues.fifo(config.queueCapacity());
            case POLICY -> ABORT;
            case FACTORY -> ThreadFactories.platform(PartSettings.of(config, kind));
            case CONTEXT -> List.of();
        };
    }
}
