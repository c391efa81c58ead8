package dev.bobbin.admin.osgi;

import dev.bobbin.admin.Assignments;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.runtime.HostQuirks;
import dev.bobbin.runtime.PoolProperties;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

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

    /** Returns the edit that gives these canonical keys the values they have in the properties, or removes them. */
    static Edit restoring(List<String> keys, Map<String, ?> properties) {
        Edit edit = new Edit(new LinkedHashMap<>(), new HashSet<>(keys));
        properties.forEach((spelling, value) -> {
            String key = HostQuirks.canonicalKey(spelling);
            if (edit.removed.remove(key)) {
                edit.assigned.put(key, value.toString());
            }
        });
        return edit;
    }

    /** Returns the edit that does this one and then the next. */
    Edit followedBy(Edit next) {
        Edit both = new Edit(new LinkedHashMap<>(assigned), new HashSet<>(removed));
        both.assigned.keySet().removeAll(next.removed);
        both.assigned.putAll(next.assigned);
        both.removed.removeAll(next.assigned.keySet());
        both.removed.addAll(next.removed);
        return both;
    }

    /** Returns this edit, also removing the fields that a form left blank, which only a whole form may have. */
    Edit withBlankFieldsOf(Map<String, ?> properties) {
        Set<String> blank = new HashSet<>();
        HostQuirks.blankFields(properties).forEach(spelling -> blank.add(HostQuirks.canonicalKey(spelling)));
        return new Edit(Map.of(), blank).followedBy(this);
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
        result.keySet().removeIf(spelling -> touches(HostQuirks.canonicalKey(spelling)));
        result.putAll(assigned);
        return result;
    }

    Set<String> keys() {
        Set<String> keys = new TreeSet<>(removed);
        keys.addAll(assigned.keySet());
        return keys;
    }

    boolean touches(String key) {
        return assigned.containsKey(key) || removed.contains(key);
    }
}
