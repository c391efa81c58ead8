package dev.bobbin.spi;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import dev.bobbin.api.internal.Synonyms;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one part of a pool. Keys are asked for without their prefix: a policy reads {@code policy.timeout} as
 * {@code "timeout"}. A value of the wrong form throws an {@link IllegalArgumentException} that names it.
 *
 * <p>Two are equal exactly when a part made from one can serve for the other. Renaming a pool therefore changes only
 * its factory's settings, and those only if {@code factory.prefix} is not stated.
 */
public final class PartSettings {
    private final PoolConfig config;
    private final PartKind kind;
    private final String prefix;

    /** The key that names the part, and those under its prefix. */
    private final Map<String, String> settings = new TreeMap<>();

    private PartSettings(PoolConfig config, PartKind kind, String prefix) {
        this.config = config;
        this.kind = kind;
        this.prefix = prefix;
        String part = kind.key();
        for (String key : config.toMap().keySet()) {
            if (key.equals(part) || key.startsWith(prefix)) {
                settings.put(key, config.toMap().get(key));
            }
        }
        if (kind == PartKind.FACTORY) {
            settings.putIfAbsent("factory.prefix", config.name());
        }
    }

    /** Returns a pool's settings for one kind of part. */
    public static PartSettings of(PoolConfig config, PartKind kind) {
        return new PartSettings(config, kind, kind.key() + ".");
    }

    /** Returns the error for a part that no provider makes. It suggests the nearest name and lists them all. */
    public static IllegalArgumentException missing(PartKind kind, String name, Collection<String> available) {
        return new Setting(kind.key(), name)
                .refused("there is no such " + kind.key() + "; "
                        + Spelling.advice(name, Synonyms.part(name), available));
    }

    /**
     * Has a provider make its part. A pool can have several propagators, so each reads {@code context.NAME.*}.
     *
     * @throws IllegalArgumentException if a key is not one that the provider declares, or it returns null
     */
    public <T> T create(Provider<T> provider) {
        PartSettings own = kind == PartKind.CONTEXT
                ? new PartSettings(config, kind, "context." + Spelling.fold(provider.name()) + ".")
                : this;
        own.refuseUndeclaredKeys(provider);
        T part = provider.create(own);
        if (part == null) {
            throw new Setting(kind.key(), provider.name())
                    .refused("its provider, " + provider.getClass().getName() + ", returned null");
        }
        return part;
    }

    private void refuseUndeclaredKeys(Provider<?> provider) {
        Set<String> declared = new TreeSet<>();
        for (String key : provider.keys()) {
            declared.add(prefix + key);
        }
        if (kind == PartKind.QUEUE) {
            declared.add("queue.capacity");
        } else if (kind == PartKind.FACTORY) {
            declared.add("factory.prefix");
        }
        SortedMap<String, String> undeclared = new TreeMap<>(settings);
        undeclared.remove(kind.key());
        for (String key : declared) {
            undeclared.remove(PoolConfig.canonicalKey(key));
        }
        if (!undeclared.isEmpty()) {
            String key = undeclared.firstKey();
            throw new Setting(key, undeclared.getOrDefault(key, ""))
                    .refused("not a key of the " + provider.name() + " " + kind.key() + "; "
                            + Spelling.advice(key, Synonyms.key(key), declared));
        }
    }

    /** Returns the pool's name at the time. A queue or a policy stays in use if the pool is renamed. */
    public String poolName() {
        return config.name();
    }

    /** Returns how many tasks the queue must hold, exactly, or {@link PoolConfig#UNBOUNDED}. */
    public int capacity() {
        return config.queueCapacity();
    }

    /** Returns what goes before a thread's number: {@code factory.prefix} or the pool's name, ending in a dash. */
    public String threadPrefix() {
        String stem = config.toMap().getOrDefault("factory.prefix", config.name());
        return stem.endsWith("-") ? stem : stem + "-";
    }

    /** Returns a setting as it was written, without surrounding space or a comment. */
    public String text(String key, String fallback) {
        Setting setting = find(key);
        return setting == null ? fallback : setting.text();
    }

    /** Returns a setting that is {@code true} or {@code false}. */
    public boolean flag(String key, boolean fallback) {
        Setting setting = find(key);
        return setting == null ? fallback : setting.flag();
    }

    /** Returns a setting that is a whole number from {@code min} to {@code max}. */
    public int integer(String key, int fallback, int min, int max) {
        Setting setting = find(key);
        return setting == null ? fallback : setting.integer(min, max);
    }

    /** Returns a setting that is a duration with a unit, of at most {@link Long#MAX_VALUE} nanoseconds. */
    public Duration duration(String key, Duration fallback) {
        Setting setting = find(key);
        return setting == null ? fallback : setting.duration();
    }

    /** Returns the error with which a provider refuses a setting for a reason of its own. */
    public IllegalArgumentException refused(String key, String cause) {
        return new Setting(prefix + key, text(key, "")).refused(cause);
    }

    private @Nullable Setting find(String key) {
        String text = settings.get(PoolConfig.canonicalKey(prefix + key));
        return text == null ? null : new Setting(prefix + key, text);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PartSettings part && settings.equals(part.settings);
    }

    @Override
    public int hashCode() {
        return settings.hashCode();
    }

    @Override
    public String toString() {
        return settings.toString();
    }
}
