package dev.bobbin.runtime;

import dev.bobbin.api.PoolConfig;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A configuration as it was delivered, parsed once.
 *
 * @param file the URI of the file that it came from, or empty
 * @param name its pool's name; if it is invalid, the best guess at that
 * @param given its own properties as text, without the host's
 * @param config its settings; null if they are invalid
 * @param error why they are invalid, or empty
 */
public record PoolProperties(
        String file,
        String name,
        SortedMap<String, String> given,
        @Nullable PoolConfig config,
        String error) {
    /** The property in which File Install records where it read a configuration. */
    public static final String FILE_KEY = "felix.fileinstall.filename";

    private static final String NAME_KEY = "name";
    private static final String PREFIX = Pattern.quote(PoolRegistry.FACTORY_PID);
    private static final Pattern NAMED_FILE =
            Pattern.compile(".*/" + PREFIX + "[-~]([^/]+?)\\.(?:cfg|config|cfg\\.json|json)");
    private static final Pattern NAMED_PID = Pattern.compile(PREFIX + "~(.+)");

    /**
     * Parses a configuration's properties. Unless they state a name, it is that of the file or of the PID.
     *
     * @throws IllegalArgumentException naming the key, the value and the cause
     */
    public static PoolConfig parse(String pid, Map<String, ?> properties) {
        Map<String, Object> settings = HostQuirks.clean(properties);
        PoolConfig config = impliedName(pid, properties)
                .map(name -> PoolConfig.parse(settings, name))
                .orElseGet(() -> PoolConfig.parse(settings));
        if (!config.stated().containsKey(NAME_KEY)) {
            throw new IllegalArgumentException("the pool has no name: set name=orders, say, or call its file "
                    + PoolRegistry.FACTORY_PID + "-orders.cfg");
        }
        return config;
    }

    /** Returns whether a file of this name holds a pool's configuration. */
    public static boolean isPoolFile(String name) {
        return NAMED_FILE.matcher("/" + name).matches() || name.equals(PoolRegistry.FACTORY_PID + ".cfg");
    }

    /** Reads a configuration's properties, valid or not. */
    public static PoolProperties read(String pid, Map<String, ?> properties) {
        SortedMap<String, String> given = new TreeMap<>();
        HostQuirks.clean(properties).forEach((key, value) -> {
            // After a byte-order mark, a first line that is blank or a comment arrives as a key.
            if (!PoolConfig.isHostKey(key) && !PoolConfig.canonicalKey(key).matches("(?s)([#!].*)?")) {
                given.put(key, value instanceof Object[] values ? Arrays.toString(values) : String.valueOf(value));
            }
        });
        String file = Objects.toString(properties.get(FILE_KEY), "");
        SortedMap<String, String> shown = Collections.unmodifiableSortedMap(given);
        try {
            PoolConfig config = parse(pid, properties);
            return new PoolProperties(file, config.name(), shown, config, "");
        } catch (IllegalArgumentException e) {
            String name =
                    statedName(given).or(() -> impliedName(pid, properties)).orElse(pid);
            return new PoolProperties(file, name, shown, null, Describe.failure(e));
        }
    }

    /** Returns the settings that it states, by canonical key. A name that is only implied is not among them. */
    public SortedMap<String, String> stored() {
        SortedMap<String, String> stored = new TreeMap<>();
        if (config == null) {
            given.forEach((key, value) ->
                    stored.merge(PoolConfig.canonicalKey(key), value.strip(), (one, other) -> one + ", " + other));
        } else {
            stored.putAll(config.stated());
            if (statedName(given).isEmpty()) {
                stored.remove(NAME_KEY);
            }
        }
        return Collections.unmodifiableSortedMap(stored);
    }

    /** Returns whether its name is the one that its file or PID has, which gives it the better right to that name. */
    boolean isNamedAfter(String pid) {
        return impliedName(pid, Map.of(FILE_KEY, file)).equals(Optional.of(name));
    }

    private static Optional<String> statedName(Map<String, String> given) {
        try {
            return given.entrySet().stream()
                    .filter(entry -> PoolConfig.canonicalKey(entry.getKey()).equals(NAME_KEY))
                    .map(entry ->
                            PoolConfig.parse(Map.of(NAME_KEY, entry.getValue())).name())
                    .findFirst();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    private static Optional<String> impliedName(String pid, Map<String, ?> properties) {
        return group(NAMED_FILE, pathOf(Objects.toString(properties.get(FILE_KEY), "")))
                .or(() -> group(NAMED_PID, pid));
    }

    private static String pathOf(String uri) {
        try {
            return Objects.toString(new URI(uri).getPath(), "");
        } catch (URISyntaxException e) {
            return uri;
        }
    }

    private static Optional<String> group(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        return matcher.matches() ? Optional.of(matcher.group(1)) : Optional.empty();
    }
}
