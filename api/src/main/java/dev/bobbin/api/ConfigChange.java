package dev.bobbin.api;

import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lays changes over stated settings, leaving behind the keys of whatever the changes replace. */
final class ConfigChange {
    private static final Set<String> KEPT_FOR_ANY_PART =
            Set.of(ConfigKey.QUEUE_CAPACITY.text, ConfigKey.FACTORY_PREFIX.text);

    private ConfigChange() {}

    static SortedMap<String, String> apply(
            Map<String, String> stated, Map<String, String> inForce, Map<String, String> changes) {
        SortedMap<String, String> result = new TreeMap<>(stated);
        changes.forEach((changed, text) -> {
            String word = new Setting(changed, text).word();
            if (!word.equals(inForce.get(changed))) {
                result.keySet().removeIf(key -> isLeftBehind(key, changed, word));
            }
        });
        result.putAll(changes);
        return result;
    }

    private static boolean isLeftBehind(String key, String changed, String newWord) {
        if (changed.equals(ConfigKey.PRESET.text)) {
            return key.equals(ConfigKey.WAIT_RATIO.text) && !newWord.equals("io");
        }
        PartKind kind = ConfigKey.partOf(key);
        if (kind == null || !kind.key().equals(changed)) {
            return false;
        }
        if (changed.equals(ConfigKey.CONTEXT.text)) {
            return !ConfigResolver.belongsToPropagator(
                    key, Arrays.stream(newWord.split(",")).map(Spelling::trim).toList());
        }
        return !KEPT_FOR_ANY_PART.contains(key);
    }
}
