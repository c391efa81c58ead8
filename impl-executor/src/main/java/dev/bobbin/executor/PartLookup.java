package dev.bobbin.executor;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Provider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueues;
import dev.bobbin.spi.ThreadFactories;
import dev.bobbin.spi.ThreadFactoryProvider;
import dev.bobbin.spi.Traces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds parts by name on a class path or module path. */
final class PartLookup {
    private final @Nullable ClassLoader loader;

    PartLookup(@Nullable ClassLoader loader) {
        this.loader = loader;
    }

    /** Returns a new part of the kind and name that the settings ask for. */
    Object find(PartKind kind, PoolConfig config) {
        // Searching the class path takes longer than all else that a new pool does, so the defaults are built in.
        Object builtIn = hasOwnKeys(kind, config) ? null : builtIn(kind, config);
        return builtIn != null ? builtIn : search(kind, config);
    }

    private static boolean hasOwnKeys(PartKind kind, PoolConfig config) {
        for (String key : config.stated().keySet()) {
            if (key.startsWith(kind.key() + ".") && !key.equals("queue.capacity") && !key.equals("factory.prefix")) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable Object builtIn(PartKind kind, PoolConfig config) {
        if (kind == PartKind.QUEUE) {
            boolean plain = config.queueCapacity() == 0 || config.queue().equals("linked");
            return plain ? TaskQueues.fifo(config.queueCapacity()) : null;
        }
        if (kind == PartKind.POLICY) {
            return config.policy().equals("abort") ? new Abort() : null;
        }
        if (kind == PartKind.FACTORY) {
            return config.factory().equals("platform") ? ThreadFactories.platform(PartSettings.of(config, kind)) : null;
        }
        return config.context().isEmpty() ? List.of() : null;
    }

    private Object search(PartKind kind, PoolConfig config) {
        return switch (kind) {
            case QUEUE -> make(QueueProvider.class, kind, config.queue(), config);
            case POLICY -> make(PolicyProvider.class, kind, config.policy(), config);
            case FACTORY -> make(ThreadFactoryProvider.class, kind, config.factory(), config);
            case CONTEXT ->
                config.context().stream()
                        .map(name -> make(ContextProvider.class, kind, name, config))
                        .toList();
        };
    }

    private Object make(Class<? extends Provider<?>> type, PartKind kind, String name, PoolConfig config) {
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
        Object builtIn = builtIn(kind, config);
        if (builtIn == null) {
            throw PartSettings.missing(kind, name, available.stream().distinct().toList());
        }
        return builtIn;
    }

    /** A class, since linking a program's first lambda takes ten milliseconds. */
    private static final class Abort implements RejectionPolicy {
        @Override
        public Outcome reject(Rejection rejection) {
            return Outcome.REFUSED;
        }
    }
}
