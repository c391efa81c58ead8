package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * A pool's parts, which of them were given in code, and the settings that truly describe them. A given part is replaced
 * only by an edit that names another, and an edit that would need it to change is refused.
 */
final class Wiring implements Settings.Origins {
    /** What {@code config()} calls a part that was given in code, unless the settings gave it a name. */
    private static final String CUSTOM = "custom";

    final PoolConfig config;
    private final Parts parts;

    /** For each kind of part that was given, the settings that came with it. */
    private final Map<PartKind, PoolConfig> givenWith;

    private Wiring(PoolConfig config, Parts parts, Map<PartKind, PoolConfig> givenWith) {
        this.config = config;
        this.parts = parts;
        this.givenWith = givenWith;
    }

    /**
     * Works out the parts for some settings.
     *
     * @param old the wiring in force, whose parts stay if their settings do
     * @param container whether a container supplies the parts: their names are then true, and one that it leaves out goes
     */
    static Wiring of(PoolConfig requested, Parts given, PartLookup lookup, @Nullable Wiring old, boolean container) {
        PoolConfig config = requested;
        Parts parts = Parts.none();
        Map<PartKind, PoolConfig> givenWith = new HashMap<>();
        for (PartKind kind : PartKind.values()) {
            PoolConfig earlier = old == null ? null : old.givenWith.get(kind);
            if (given.has(kind)) {
                parts = parts.withPartOf(given, kind);
                givenWith.put(kind, requested);
                boolean unnamed = !container && !requested.stated().containsKey(kind.key());
                config = describe(unnamed ? named(config, kind, given) : config, kind, given);
            } else if (old != null && earlier != null && !container && old.keeps(kind, requested)) {
                old.requireSameSettings(kind, requested, earlier);
                parts = parts.withPartOf(old.parts, kind);
                givenWith.put(kind, earlier);
                config = describe(rename(config, kind, old.nameOf(kind)), kind, old.parts);
            } else if (old != null
                    && earlier == null
                    && PartSettings.of(requested, kind).equals(PartSettings.of(old.config, kind))) {
                parts = parts.withPartOf(old.parts, kind);
            } else {
                parts = parts.with(kind, lookup.find(kind, requested));
            }
        }
        return new Wiring(config, parts, givenWith);
    }

    private static PoolConfig named(PoolConfig config, PartKind kind, Parts given) {
        Object part = given.get(kind);
        boolean handsOff = part instanceof TaskQueue queue && kind == PartKind.QUEUE && queue.storesNothing();
        boolean nothing = kind == PartKind.CONTEXT && ((List<?>) part).isEmpty();
        return rename(config, kind, handsOff ? "synchronous" : nothing ? "none" : CUSTOM);
    }

    private static PoolConfig rename(PoolConfig config, PartKind kind, String name) {
        return name.equals(config.toMap().get(kind.key())) ? config : config.with(Map.of(kind.key(), name));
    }

    /** Puts a given queue's own bound into the settings. One with a source was made from them. */
    private static PoolConfig describe(PoolConfig config, PartKind kind, Parts given) {
        int capacity =
                kind == PartKind.QUEUE && given.source(kind) == null ? ((TaskQueue) given.get(kind)).capacity() : -1;
        if (capacity <= 0 || capacity == config.queueCapacity()) {
            return config;
        }
        PoolConfig storing = config.queueCapacity() == 0 ? rename(config, kind, CUSTOM) : config;
        return storing.with(Map.of("queue.capacity", capacity > PoolConfig.MAX_CAPACITY ? "unbounded" : capacity));
    }

    private String nameOf(PartKind kind) {
        return Objects.requireNonNull(config.toMap().get(kind.key()));
    }

    /** Settings that do not mention a part leave one alone that no name could bring back. */
    private boolean keeps(PartKind kind, PoolConfig requested) {
        boolean wasNamed = Objects.requireNonNull(givenWith.get(kind)).stated().containsKey(kind.key());
        return nameOf(kind).equals(requested.toMap().get(kind.key()))
                || (!requested.stated().containsKey(kind.key())
                        && (!wasNamed || nameOf(kind).equals(CUSTOM)));
    }

    private void requireSameSettings(PartKind kind, PoolConfig requested, PoolConfig earlier) {
        for (String key : requested.stated().keySet()) {
            String value = requested.toMap().get(key);
            if (key.startsWith(kind.key() + ".")
                    && value != null
                    && !value.equals(config.toMap().get(key))
                    && !value.equals(
                            earlier.stated().containsKey(key) ? earlier.toMap().get(key) : null)) {
                throw new IllegalArgumentException(key + "=" + value + ": " + describe(kind)
                        + " was given in code, and cannot be changed; to replace it, name another " + kind.key()
                        + " in the same edit");
            }
        }
    }

    @SuppressWarnings("unchecked") // Parts.withContext is the only way in.
    Settings toSettings() {
        return new Settings(
                config,
                (TaskQueue) parts.get(PartKind.QUEUE),
                (RejectionPolicy) parts.get(PartKind.POLICY),
                (ThreadFactory) parts.get(PartKind.FACTORY),
                (List<ContextPropagator>) parts.get(PartKind.CONTEXT),
                this);
    }

    @Override
    public String describe(PartKind kind) {
        String source = parts.source(kind);
        return "the " + kind.key() + " "
                + (source != null
                        ? "from " + source
                        : parts.get(kind).getClass().getName());
    }
}
