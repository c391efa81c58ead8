package dev.bobbin.runtime;

import java.util.Collections;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.Map;

/** Copies between maps and OSGi's dictionaries. The framework has such methods only from Core R8 on. */
public final class Dictionaries {
    private Dictionaries() {}

    /** Returns a map with the dictionary's entries. */
    public static Map<String, Object> toMap(Dictionary<String, ?> dictionary) {
        Map<String, Object> map = new HashMap<>();
        Collections.list(dictionary.keys()).forEach(key -> map.put(key, dictionary.get(key)));
        return map;
    }

    /** Returns a dictionary with the map's entries. */
    @SuppressWarnings("JdkObsolete")
    public static Dictionary<String, Object> of(Map<String, ?> map) {
        return new Hashtable<>(map);
    }
}
