package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Provider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.ThreadFactoryProvider;
import dev.bobbin.spi.Traces;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds parts by name on a class path or module path. */
final class PartLookup {
    private static final PoolConfig DEFAULTS = PoolConfig.builder("defaults").build();

    private final @Nullable ClassLoader loader;

    /** Weak, so that it can be collected once it has been replaced. */
    private final WeakReference<@Nullable Object> givenFactory;

    PartLookup(@Nullable ClassLoader loader, Parts given) {
        this.loader = loader;
        givenFactory = new WeakReference<>(given.has(PartKind.FACTORY) ? given.get(PartKind.FACTORY) : null);
    }

    Parts complete(PoolConfig config, Parts given) {
        Parts parts = given;
        for (PartKind kind : PartKind.values()) {
            if (!given.has(kind)) {
                parts = parts.with(kind, find(kind, config));
            }
        }
        return parts;
    }

    /** Keeps each part whose settings are the same, and finds the others. */
    Parts update(Wiring old, PoolConfig config, Parts given) {
        Parts parts = old.parts;
        for (PartKind kind : PartKind.values()) {
            // A factory that was found is made again for the pool's new name; one that was given names its own threads.
            boolean wasGiven = givenFactory.refersTo(old.parts.get(kind));
            PoolConfig relevant = wasGiven ? config.with(Map.of("name", old.config.name())) : config;
            if (given.has(kind)) {
                parts = parts.with(kind, given.get(kind));
            } else if (!PartSettings.of(relevant, kind).equals(PartSettings.of(old.config, kind))) {
                parts = parts.with(kind, find(kind, config));
            }
        }
        return parts;
    }

    private Object find(PartKind kind, PoolConfig config) {
        return switch (kind) {
            case QUEUE -> {
                boolean plain = config.queueCapacity() == 0 || config.queue().equals(DEFAULTS.queue());
                yield make(QueueProvider.class, kind, config.queue(), config, plain);
            }
            case POLICY ->
                make(
                        PolicyProvider.class,
                        kind,
                        config.policy(),
                        config,
                        config.policy().equals(DEFAULTS.policy()));
            case FACTORY -> {
                boolean plain = config.factory().equals(DEFAULTS.factory());
                yield make(ThreadFactoryProvider.class, kind, config.factory(), config, plain);
            }
            case CONTEXT ->
                config.context().stream()
                        .map(name -> make(ContextProvider.class, kind, name, config, false))
                        .toList();
        };
    }

    private Object make(
            Class<? extends Provider<?>> type, PartKind kind, String name, PoolConfig config, boolean standInWillDo) {
        if (kind == PartKind.CONTEXT
                && name.equals(Traces.NAME)
                && Traces.ofAgent().isPresent()) {
            return PartSettings.of(config, kind).create(Traces.ofAgent().get());
        }
        List<String> available = new ArrayList<>();
        for (ClassLoader place : new LinkedHashSet<>(Arrays.asList(loader, PartLookup.class.getClassLoader()))) {
            for (Provider<?> provider : ServiceLoader.load(type, place)) {
                if (provider.name().equalsIgnoreCase(name)) {
                    return PartSettings.of(config, kind).create(provider);
                }
                available.add(provider.name());
            }
        }
        if (!standInWillDo) {
            throw PartSettings.missing(kind, name, available.stream().distinct().toList());
        }
        return Parts.standIn(kind, config);
    }
}
