package dev.bobbin.testkit;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Provider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadFactory;

/** Makes parts as a pool on the class path does: by name through {@link ServiceLoader}, with the keys checked. */
public final class TestParts {
    private TestParts() {}

    /** Makes the queue of that name with a capacity. */
    public static TaskQueue queue(String name, int capacity) {
        return queue(name, Map.of("queue.capacity", capacity));
    }

    /** Makes the queue of that name from a pool's settings, such as {@code queue.capacity}. */
    public static TaskQueue queue(String name, Map<String, ?> settings) {
        return make(QueueProvider.class, PartKind.QUEUE, name, settings);
    }

    /** Makes the policy of that name from a pool's settings, such as {@code policy.timeout}. */
    public static RejectionPolicy policy(String name, Map<String, ?> settings) {
        return make(PolicyProvider.class, PartKind.POLICY, name, settings);
    }

    /** Makes the thread factory of that name from the settings of a pool called "test". */
    public static ThreadFactory factory(String name, Map<String, ?> settings) {
        return make(ThreadFactoryProvider.class, PartKind.FACTORY, name, settings);
    }

    private static <T, P extends Provider<T>> T make(
            Class<P> type, PartKind kind, String name, Map<String, ?> settings) {
        PoolConfig config =
                PoolConfig.builder("test").set(kind.key(), name).build().with(settings);
        List<P> providers = ServiceLoader.load(type).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
        P provider = providers.stream()
                .filter(candidate -> candidate.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> PartSettings.missing(
                        kind, name, providers.stream().map(Provider::name).toList()));
        return PartSettings.of(config, kind).create(provider);
    }
}
