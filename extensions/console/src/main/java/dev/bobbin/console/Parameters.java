package dev.bobbin.console;

import java.util.HashMap;
import java.util.Map;

/** A request's parameters. Of one that is given twice, the last counts. */
record Parameters(Map<String, String[]> values) {
    /** Returns a parameter, or "" without it. */
    String text(String name) {
        String[] given = values.get(name);
        return given == null ? "" : given[given.length - 1];
    }

    long number(String name) {
        try {
            return Long.parseLong(text(name));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(name + "=" + text(name) + ": expected a whole number", e);
        }
    }

    /** Returns the parameters whose names start with a prefix, without it. */
    Map<String, String> under(String prefix) {
        Map<String, String> found = new HashMap<>();
        for (String name : values.keySet()) {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), text(name));
            }
        }
        return found;
    }
}
