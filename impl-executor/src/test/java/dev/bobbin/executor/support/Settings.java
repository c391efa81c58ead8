package dev.bobbin.executor.support;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Provider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ThreadFactory;

/** Settings written on one line, such as {@code "core=1 max=2"}, and the stock parts by name. */
public final class Settings {
    private Settings() {}

    public static PoolConfig config(String line) {
        return PoolConfig.parse(entries("name=tested " + line));
    }

    public static void change(ManagedPool pool, String line) {
        pool.reconfigure(pool.config().with(entries(line)));
    }

    public static RejectionPolicy policy(PoolConfig config) {
        return make(PolicyProvider.class, config.policy(), PartSettings.of(config, PartKind.POLICY));
    }

    public static TaskQueue queue(PoolConfig config) {
        return make(QueueProvider.class, config.queue(), PartSettings.of(config, PartKind.QUEUE));
    }

    public static ThreadFactory factory(PoolConfig config) {
        return make(ThreadFactoryProvider.class, config.factory(), PartSettings.of(config, PartKind.FACTORY));
    }

    private static <T> T make(Class<? extends Provider<T>> type, String name, PartSettings settings) {
        for (Provider<T> provider : ServiceLoader.load(type)) {
            if (provider.name().equals(name)) {
                return settings.create(provider);
            }
        }
        throw new AssertionError("no " + type.getSimpleName() + " is named " + name);
    }

    private static Map<String, String> entries(String line) {
        Map<String, String> entries = new LinkedHashMap<>();
        for (String entry : line.trim().split(" +", -1)) {
            int equals = entry.indexOf('=');
            entries.put(entry.substring(0, equals), entry.substring(equals + 1));
        }
        return entries;
    }
}
