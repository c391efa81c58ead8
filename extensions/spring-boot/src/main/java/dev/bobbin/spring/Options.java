package dev.bobbin.spring;

import dev.bobbin.api.PoolConfig;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.util.CustomizableThreadCreator;

/** What Boot's builders and customizers set on one of Spring's executors, which has no getters for it. */
final class Options {
    final Decoration decoration = new Decoration();
    boolean acceptAfterClose;
    boolean awaitTermination;
    long awaitMillis;
    boolean cancelOnClose;

    /** Spring's executors take tasks until they are destroyed under either setting. */
    boolean late() {
        return acceptAfterClose || awaitTermination;
    }

    /** Adds the settings for threads and closing to those for sizes. */
    Map<String, String> with(Map<String, String> sizes, CustomizableThreadCreator threads, Binder properties) {
        Map<String, String> settings = new HashMap<>(sizes);
        settings.put("factory.prefix", threads.getThreadNamePrefix());
        if (!sizes.containsKey("factory")) {
            settings.put("factory.daemon", threads.isDaemon() ? "true" : "");
            int priority = threads.getThreadPriority();
            settings.put("factory.priority", priority == Thread.NORM_PRIORITY ? "" : "" + priority);
        }
        settings.put(
                "stopTimeout",
                cancelOnClose ? "0s" : BootPool.stopTimeout(awaitTermination ? awaitMillis : 0, properties));
        return settings;
    }

    /**
     * Returns whether Spring's factory makes threads that Bobbin's cannot, and {@code bobbin.pools} has asked for no
     * others. Bobbin's would put a dash between the prefix and the number.
     */
    static boolean isSpecial(ThreadFactory factory, CustomizableThreadCreator owner, PoolConfig config) {
        String prefix = owner.getThreadNamePrefix();
        return !config.stated().containsKey("factory")
                && prefix.strip().equals(config.stated().getOrDefault("factory.prefix", ""))
                && (factory != owner || owner.getThreadGroup() != null || !prefix.endsWith("-"));
    }
}
