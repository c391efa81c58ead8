package dev.bobbin.spring;

import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.springframework.boot.autoconfigure.task.TaskExecutionProperties;
import org.springframework.boot.context.properties.bind.Binder;

/** The pools that stand in for Boot's own, and how Boot's properties read in Bobbin's keys. */
enum BootPool {
    EXECUTOR("applicationTaskExecutor"),
    SCHEDULER("taskScheduler"),
    TOMCAT("tomcat");

    final String poolName;

    BootPool(String poolName) {
        this.poolName = poolName;
    }

    static boolean isOne(String name) {
        return Arrays.stream(values()).anyMatch(pool -> pool.isNamed(name));
    }

    boolean isNamed(String name) {
        return PoolProperties.same(poolName, name);
    }

    /** Returns the settings that follow Boot's properties on a refresh. */
    Map<String, String> sizes(Binder properties, boolean virtual) {
        return switch (this) {
            case EXECUTOR -> {
                TaskExecutionProperties.Pool pool = properties
                        .bindOrCreate("spring.task.execution", TaskExecutionProperties.class)
                        .getPool();
                yield virtual
                        ? limit(number(properties, "spring.task.execution.simple.concurrency-limit", -1))
                        : executor(
                                pool.getCoreSize(),
                                pool.getMaxSize(),
                                pool.getQueueCapacity(),
                                pool.getKeepAlive().toSeconds(),
                                pool.isAllowCoreThreadTimeout());
            }
            case SCHEDULER ->
                virtual
                        ? limit(number(properties, "spring.task.scheduling.simple.concurrency-limit", -1))
                        : scheduler(number(properties, "spring.task.scheduling.pool.size", 1));
            case TOMCAT -> virtual ? virtualThreads(-1, "abort") : tomcat(properties);
        };
    }

    static Map<String, String> executor(int core, int max, int capacity, long keepAliveSeconds, boolean coreTimeout) {
        Map<String, String> settings = new HashMap<>();
        settings.put("core", "" + core);
        // Boot's defaults have a max that an unbounded queue never reaches, which Bobbin would warn of at each start.
        if (max != Integer.MAX_VALUE || capacity != Integer.MAX_VALUE) {
            settings.put("max", "" + max);
        }
        settings.put("keepAlive", keepAliveSeconds + "s");
        settings.put("coreTimeout", "" + coreTimeout);
        settings.putAll(queue(capacity));
        return settings;
    }

    static Map<String, String> scheduler(int size) {
        return Map.of("core", "" + size, "queue.capacity", "unbounded");
    }

    /** A thread for each task, up to a limit if that is not negative. */
    static Map<String, String> virtualThreads(int limit, String policy) {
        Map<String, String> settings = new HashMap<>(limit(limit));
        // A virtual thread is cheap to start, so few are kept.
        settings.putAll(Map.of("factory", "virtual", "core", "0", "queue", "synchronous", "keepAlive", "1s"));
        settings.put("policy", policy);
        if (policy.equals("block")) {
            settings.put("policy.timeout", Duration.ofNanos(Long.MAX_VALUE).toString());
        }
        return settings;
    }

    /** Boot waits for a pool as long as it was told to, or else as long as for any phase of its shutdown. */
    static String stopTimeout(long awaitMillis, Binder properties) {
        Duration phase = properties
                .bind("spring.lifecycle.timeout-per-shutdown-phase", Duration.class)
                .orElse(Duration.ofSeconds(30));
        return (awaitMillis > 0 ? awaitMillis : phase.toMillis()) + "ms";
    }

    private static Map<String, String> limit(int limit) {
        return Map.of("max", limit < 0 ? "unbounded" : "" + limit);
    }

    private static Map<String, String> tomcat(Binder properties) {
        int max = number(properties, "server.tomcat.threads.max", 200);
        int capacity = number(properties, "server.tomcat.threads.max-queue-capacity", Integer.MAX_VALUE);
        Map<String, String> settings = new HashMap<>(queue(capacity > 0 ? capacity : Integer.MAX_VALUE));
        settings.put("core", "" + Math.min(max, number(properties, "server.tomcat.threads.min-spare", 10)));
        settings.putAll(Map.of("max", "" + max, "growth", "eager", "factory", "platform", "factory.daemon", "true"));
        return settings;
    }

    private static Map<String, String> queue(int capacity) {
        return capacity > 0 ? Map.of("queue.capacity", "" + capacity) : Map.of("queue", "synchronous");
    }

    private static int number(Binder properties, String key, int fallback) {
        return properties.bind(key, Integer.class).orElse(fallback);
    }
}
