package dev.bobbin.api.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Bobbin's words for those that people bring from the JDK, Sling, Spring, dynamic-tp and servlet containers. They only
 * point the way in an error: units and special values differ too often for a key to be taken over unseen.
 */
public final class Synonyms {
    private static final Map<String, String> KEYS = Map.ofEntries(
            Map.entry("name", "threadPoolName poolName"),
            Map.entry(
                    "core",
                    "corePoolSize coreSize coreThreads minPoolSize minThreads minSpareThreads poolSize threads size"),
            Map.entry("max", "maxPoolSize maximumPoolSize maxSize maximumSize maxThreads"),
            Map.entry("keepAlive", "keepAliveTime keepAliveSeconds maxIdleTime idleTimeout"),
            Map.entry("coreTimeout", "allowCoreThreadTimeout"),
            Map.entry("prestart", "prestartAllCoreThreads prestartMinSpareThreads"),
            Map.entry("growth", "executorType"),
            Map.entry("queue", "queueType workQueue queue.type"),
            Map.entry(
                    "queue.capacity", "queueSize queueCapacity maxQueueSize queueLength capacity queue.size queue.max"),
            Map.entry("policy", "blockPolicy rejectedHandlerType rejectedExecutionHandler rejectionPolicy handler"),
            Map.entry("factory", "threadFactory virtualThreads"),
            Map.entry("factory.prefix", "threadNamePrefix namePrefix prefix"),
            Map.entry("factory.daemon", "daemon"),
            Map.entry("factory.priority", "priority threadPriority"),
            Map.entry("context", "taskDecorator taskWrapperNames"),
            Map.entry(
                    "stopTimeout",
                    "shutdownWaitTime shutdownWaitTimeMs shutdownGraceful awaitTermination awaitTerminationSeconds"
                            + " awaitTerminationMillis awaitTerminationPeriod waitForTasksToCompleteOnShutdown"));

    private static final Map<String, String> PARTS = Map.ofEntries(
            Map.entry(
                    "linked",
                    "LinkedBlockingQueue VariableLinkedBlockingQueue MemorySafeLinkedBlockingQueue LinkedBlockingDeque"
                            + " LinkedTransferQueue fifo"),
            Map.entry("array", "ArrayBlockingQueue"),
            Map.entry("priority", "PriorityBlockingQueue"),
            Map.entry("synchronous", "SynchronousQueue direct"),
            Map.entry("stealing", "ForkJoinPool work-stealing"),
            Map.entry("abort", "AbortPolicy"),
            Map.entry("caller-runs", "CallerRunsPolicy run"),
            Map.entry("discard", "DiscardPolicy"),
            Map.entry("discard-oldest", "DiscardOldestPolicy"),
            Map.entry("block", "CallerBlocksPolicy wait"));

    private Synonyms() {}

    /** Returns the key that a foreign one stands for, whatever prefix that has, such as {@code pool.core-size}. */
    public static @Nullable String key(String foreign) {
        String whole = find(KEYS, foreign);
        return whole != null ? whole : find(KEYS, lastWord(foreign));
    }

    /** Returns the stock part that a foreign name stands for, which may be a class's in full. */
    public static @Nullable String part(String foreign) {
        return find(PARTS, lastWord(foreign));
    }

    private static String lastWord(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }

    private static @Nullable String find(Map<String, String> table, String foreign) {
        String word = Spelling.fold(foreign);
        for (Map.Entry<String, String> entry : table.entrySet()) {
            for (String synonym : (entry.getKey() + " " + entry.getValue()).split(" ", -1)) {
                if (Spelling.fold(synonym).equals(word)) {
                    return entry.getKey();
                }
            }
        }
        return null;
    }
}
