package dev.bobbin.api;

import dev.bobbin.api.internal.Spelling;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The vocabulary of a pool's settings. Plug-ins add keys under the prefix of their {@link PartKind}. */
enum ConfigKey {
    NAME("name"),
    PRESET("preset"),
    WAIT_RATIO("waitRatio"),
    CORE("core"),
    MAX("max"),
    KEEP_ALIVE("keepAlive"),
    CORE_TIMEOUT("coreTimeout"),
    PRESTART("prestart"),
    GROWTH("growth"),
    SIZING("sizing"),
    QUEUE("queue"),
    QUEUE_CAPACITY("queue.capacity"),
    QUEUE_AGING("queue.aging"),
    POLICY("policy"),
    POLICY_TIMEOUT("policy.timeout"),
    FACTORY("factory"),
    FACTORY_PREFIX("factory.prefix"),
    FACTORY_DAEMON("factory.daemon"),
    FACTORY_PRIORITY("factory.priority"),
    FACTORY_STACK_SIZE("factory.stackSize"),
    CONTEXT("context"),
    OWNER_MAX_THREADS("owner.maxThreads"),
    OWNER_MAX_QUEUED("owner.maxQueued"),
    TIMING("timing"),
    STOP_TIMEOUT("stopTimeout"),
    QUEUE_TIMEOUT("queueTimeout"),
    RUN_TIMEOUT("runTimeout"),
    STUCK_AFTER("stuckAfter");

    private static final Map<String, ConfigKey> BY_FOLDED_KEY = new HashMap<>();

    static {
        for (ConfigKey key : values()) {
            BY_FOLDED_KEY.put(Spelling.fold(key.text), key);
        }
    }

    final String text;

    ConfigKey(String text) {
        this.text = text;
    }

    static @Nullable ConfigKey find(String spelling) {
        return BY_FOLDED_KEY.get(Spelling.fold(spelling));
    }

    static List<String> all() {
        return Arrays.stream(values()).map(key -> key.text).toList();
    }

    /** Returns the kind of part whose prefix a canonical key has. */
    static @Nullable PartKind partOf(String key) {
        for (PartKind kind : PartKind.values()) {
            if (key.startsWith(kind.key() + ".")) {
                return kind;
            }
        }
        return null;
    }
}
