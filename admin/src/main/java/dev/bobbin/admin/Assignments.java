package dev.bobbin.admin;

import dev.bobbin.api.PoolConfig;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads changes as people type them. The result has canonical keys and stripped values, in the order given; an empty
 * value stands for a return to the default.
 */
public final class Assignments {
    private Assignments() {}

    /**
     * Reads words of the form {@code key=value}.
     *
     * @throws IllegalArgumentException if one has another form, or a key comes twice in any spelling
     */
    public static Map<String, String> parse(List<String> words) {
        Map<String, String> changes = new LinkedHashMap<>();
        for (String word : words) {
            String[] pair = word.split("=", 2);
            if (pair.length < 2 || pair[0].isBlank()) {
                throw new IllegalArgumentException("expected KEY=VALUE, not '" + word.strip() + "'");
            }
            add(changes, pair[0], pair[1]);
        }
        return changes;
    }

    /**
     * Reads changes whose keys and values are apart already.
     *
     * @throws IllegalArgumentException if a key comes twice in any spelling
     */
    public static Map<String, String> of(Map<String, String> given) {
        Map<String, String> changes = new LinkedHashMap<>();
        given.forEach((spelling, value) -> add(changes, spelling, value));
        return changes;
    }

    private static void add(Map<String, String> changes, String spelling, String value) {
        String key = PoolConfig.canonicalKey(spelling.strip());
        if (changes.put(key, value.strip()) != null) {
            throw new IllegalArgumentException(spelling.strip() + " is given twice");
        }
    }
}
