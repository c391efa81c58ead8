package dev.bobbin.spring;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Lays settings over each other. They are checked only once all are together, as one layer may mend another. */
final class Settings {
    private static final Set<String> GIVEN_BY_A_PRESET = Set.of("core", "max", "queue", "queue.capacity");

    private Settings() {}

    /** Returns the lower settings with the upper ones in their place. An empty value takes a setting away. */
    static Map<String, String> overlay(Map<String, String> lower, Map<String, String> upper) {
        Map<String, String> result = new TreeMap<>(lower);
        for (PartKind kind : PartKind.values()) {
            String part = upper.get(kind.key());
            if (part != null && !part.isEmpty() && lower.containsKey(kind.key())) {
                dropKeysOfReplacedPart(result, kind, part);
            }
        }
        result.putAll(upper);
        result.values().removeIf(String::isEmpty);
        return result;
    }

    /** So that a profile can say {@code policy=abort} over a file that says {@code block} and gives its time-out. */
    private static void dropKeysOfReplacedPart(Map<String, String> settings, PartKind kind, String replacement) {
        Map<String, String> part = ofPart(settings, kind);
        // The queue's capacity may suit only the new queue, and stays in any case.
        part.remove("queue.capacity");
        Set<String> kept = PoolConfig.parse(part)
                .with(Map.of(kind.key(), replacement))
                .stated()
                .keySet();
        settings.keySet().removeIf(key -> part.containsKey(key) && !kept.contains(key));
    }

    /** Returns the setting that names a part, and those under it. */
    static Map<String, String> ofPart(Map<String, String> settings, PartKind kind) {
        Map<String, String> part = new HashMap<>(settings);
        part.keySet().removeIf(key -> !key.equals(kind.key()) && !key.startsWith(kind.key() + "."));
        return part;
    }

    /** A preset that the user chose counts for more than the sizes that came from Boot's defaults. */
    static Map<String, String> withDefaults(Map<String, String> own, Map<String, String> defaults) {
        Map<String, String> lower = new HashMap<>(defaults);
        if (own.containsKey("preset")) {
            lower.keySet().removeAll(GIVEN_BY_A_PRESET);
        }
        return overlay(lower, own);
    }

    /** Returns the settings with each change made that turned {@code before} into {@code after}. */
    static Map<String, String> follow(
            Map<String, String> settings, Map<String, String> before, Map<String, String> after) {
        if (settings.equals(before)) {
            return after;
        }
        Map<String, String> changes = new HashMap<>();
        before.keySet().forEach(key -> changes.put(key, ""));
        changes.putAll(after);
        changes.entrySet().removeAll(before.entrySet());
        return overlay(settings, changes);
    }
}
