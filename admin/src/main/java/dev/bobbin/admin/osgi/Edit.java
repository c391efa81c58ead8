package dev.bobbin.admin.osgi;

import dev.bobbin.admin.Assignments;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.runtime.PoolProperties;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * A change to a configuration's properties, whatever spelling those use.
 *
 * @param assigned the new values, by canonical key
 * @param removed the canonical keys that go
 */
record Edit(Map<String, String> assigned, Set<String> removed) {
    /** Reads changes as a user gives them, where an empty value removes its key. */
    static Edit of(Map<String, String> changes) {
        Edit edit = new Edit(new LinkedHashMap<>(), new HashSet<>());
        Assignments.of(changes).forEach((key, value) -> {
            if (value.isEmpty()) {
                edit.removed.add(key);
            } else {
                edit.assigned.put(key, value);
            }
        });
        return edit;
    }

    /** Returns this edit, also removing the keys of any part that it replaces, as {@link PoolConfig#with} does. */
    Edit withLeftoversOf(String pid, Map<String, ?> properties) {
        Set<String> leftovers;
        try {
            PoolConfig before = PoolProperties.parse(pid, new Edit(Map.of(), removed).applyTo(properties));
            leftovers = new HashSet<>(before.stated().keySet());
            leftovers.removeAll(before.with(assigned).stated().keySet());
        } catch (IllegalArgumentException invalid) {
            // Either the edit is wrong, which the check will say, or it mends settings that were.
            return this;
        }
        leftovers.addAll(removed);
        return new Edit(assigned, leftovers);
    }

    Map<String, Object> applyTo(Map<String, ?> properties) {
        Map<String, Object> result = new HashMap<>(properties);
        result.keySet().removeIf(spelling -> touches(PoolConfig.canonicalKey(spelling)));
        result.putAll(assigned);
        return result;
    }

    boolean touches(String key) {
        return assigned.containsKey(key) || removed.contains(key);
    }
}
