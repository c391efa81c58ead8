package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/** An immutable set of part instances for one pool. A queue must be empty, and belong to no other pool. */
@SuppressWarnings("EnumOrdinal") // An EnumMap would use reflection on a cold start.
public final class Parts {
    private static final int KINDS = PartKind.values().length;
    private static final Parts NONE = new Parts(new Object[KINDS], new String[KINDS]);

    private final @Nullable Object[] instances;
    private final @Nullable String[] sources;

    private Parts(@Nullable Object[] instances, @Nullable String[] sources) {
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
        @Nullable String[] copy = sources.clone();
        copy[kind.ordinal()] = Objects.requireNonNull(source, "source");
        return new Parts(instances, copy);
    }

    Parts with(PartKind kind, Object instance) {
        @Nullable Object[] copy = instances.clone();
        copy[kind.ordinal()] = Objects.requireNonNull(instance, kind.key());
        return new Parts(copy, sources);
    }

    /** Returns a copy with another set's part of this kind, and its source. */
    Parts withPartOf(Parts other, PartKind kind) {
        String source = other.source(kind);
        Parts copy = with(kind, other.get(kind));
        return source == null ? copy : copy.withSource(kind, source);
    }

    boolean has(PartKind kind) {
        return instances[kind.ordinal()] != null;
    }

    Object get(PartKind kind) {
        return Objects.requireNonNull(instances[kind.ordinal()], kind.key());
    }

    @Nullable
    String source(PartKind kind) {
        return sources[kind.ordinal()];
    }
}
