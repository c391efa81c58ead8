package dev.bobbin.spring;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.CompositePropertySource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.StringUtils;

/**
 * What an environment says under {@code bobbin.pools}, in Bobbin's own keys. Boot's binder would not do: it takes
 * {@code orderMail} and {@code BOBBIN_POOLS_ORDERMAIL} for two pools, and drops the letters of other scripts.
 */
final class PoolProperties {
    static final String PREFIX = "bobbin.pools";

    private static final Pattern DOTTED = Pattern.compile("(?i)bobbin\\.pools([.\\[].+)");
    private static final Pattern VARIABLE = Pattern.compile("(?i)bobbin_pools_([^_].*)");
    private static final Pattern ELEMENT = Pattern.compile("\\[([^]]*)]|[^.\\[]+");
    private static final Pattern INDEX = Pattern.compile("\\d{1,9}");

    /** How {@link PoolConfig} begins a message that is about one key. */
    private static final Pattern LEADING_KEY = Pattern.compile("([^\\s=]+)=");

    /** Each pool's name as it was first written, by its folded form. */
    private final SortedMap<String, String> names = new TreeMap<>();

    /** Each pool's settings, one map for each property source, weakest first. */
    private final Map<String, List<Map<String, String>>> layers = new HashMap<>();

    /** The strongest property for each pool and key. */
    private final Map<List<String>, String> written = new HashMap<>();

    private final ConfigurableEnvironment environment;

    PoolProperties(ConfigurableEnvironment environment) {
        this.environment = environment;
        List<EnumerablePropertySource<?>> sources = new ArrayList<>();
        addWeakestFirst(environment.getPropertySources(), sources);
        // Names first: a variable's pool can be told from its key only by the names that the files use.
        sources.forEach(this::learnNames);
        sources.forEach(this::read);
    }

    Collection<String> names() {
        return names.values();
    }

    boolean has(String pool) {
        return names.containsKey(fold(pool));
    }

    /** Returns a pool's settings from every source, laid over the defaults. */
    Map<String, String> settings(String pool, Map<String, String> defaults) {
        Map<String, String> own = Map.of();
        for (Map<String, String> layer : layers.getOrDefault(fold(pool), List.of())) {
            own = Settings.overlay(own, layer);
        }
        return Settings.withDefaults(own, defaults);
    }

    /** Runs a step that checks a pool's settings, and has whatever it refuses name the key in full and as written. */
    <T> T naming(String pool, Supplier<T> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException refusal) {
            String cause = String.valueOf(refusal.getMessage());
            Matcher key = LEADING_KEY.matcher(cause);
            String message = PREFIX + "." + pool + (key.lookingAt() ? "." : ": ") + cause;
            String property = key.lookingAt() ? written.get(List.of(fold(pool), key.group(1))) : null;
            if (property != null && !message.startsWith(property + "=")) {
                message += " (written as " + property + ")";
            }
            PoolSettingsException named = new PoolSettingsException(message);
            named.initCause(refusal);
            throw named;
        }
    }

    static boolean same(String name, String other) {
        return fold(name).equals(fold(other));
    }

    /** Two names mean the same pool if this is equal. */
    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    private static void addWeakestFirst(Iterable<PropertySource<?>> sources, List<EnumerablePropertySource<?>> all) {
        for (PropertySource<?> source : sources) {
            if (source instanceof CompositePropertySource composite) {
                addWeakestFirst(composite.getPropertySources(), all);
            } else if (source instanceof EnumerablePropertySource<?> listed) {
                all.add(0, listed);
            }
        }
    }

    private void learnNames(EnumerablePropertySource<?> source) {
        for (String property : source.getPropertyNames()) {
            dottedPath(property).stream().limit(1).forEach(name -> names.putIfAbsent(fold(name), name));
        }
    }

    private void read(EnumerablePropertySource<?> source) {
        Map<String, Map<String, SortedMap<Integer, String>>> pools = new HashMap<>();
        for (String property : source.getPropertyNames()) {
            Matcher variable = VARIABLE.matcher(property);
            List<String> path = source instanceof SystemEnvironmentPropertySource && variable.matches()
                    ? variablePath(variable.group(1))
                    : dottedPath(property);
            if (!path.isEmpty()) {
                String pool = fold(path.get(0));
                names.putIfAbsent(pool, path.get(0));
                add(
                        property,
                        path,
                        text(source.getProperty(property)),
                        pools.computeIfAbsent(pool, it -> new HashMap<>()));
            }
        }
        pools.forEach((pool, keys) -> {
            Map<String, String> layer = new HashMap<>();
            keys.forEach((key, items) -> layer.put(key, String.join(",", items.values())));
            layers.computeIfAbsent(pool, it -> new ArrayList<>()).add(layer);
        });
    }

    private void add(String property, List<String> path, String value, Map<String, SortedMap<Integer, String>> keys) {
        if (INDEX.matcher(path.get(0)).matches() || (path.size() == 1 && !value.isEmpty())) {
            throw new PoolSettingsException(
                    property + "=" + value + ": expected " + PREFIX + ".NAME.KEY, such as " + PREFIX + ".orders.core");
        }
        if (path.size() == 1) {
            return;
        }
        String last = path.get(path.size() - 1);
        boolean item = path.size() > 2 && INDEX.matcher(last).matches();
        String key = key(String.join(".", path.subList(1, path.size() - (item ? 1 : 0))));
        written.put(List.of(fold(path.get(0)), key), property);
        String earlier = keys.computeIfAbsent(key, it -> new TreeMap<>()).put(item ? Integer.parseInt(last) : 0, value);
        if (earlier != null && !earlier.equals(value)) {
            throw new PoolSettingsException(
                    property + "=" + value + ": the same key is also given as " + earlier + "; keep one of the two");
        }
    }

    /** YAML cannot give {@code queue} both a value and keys of its own, so the value is also {@code queue.type}. */
    static String key(String written) {
        String key = PoolConfig.canonicalKey(written);
        return Arrays.stream(PartKind.values())
                .map(PartKind::key)
                .filter(part -> key.equals(part + ".type"))
                .findFirst()
                .orElse(key);
    }

    private static List<String> dottedPath(String property) {
        Matcher dotted = DOTTED.matcher(property);
        return !dotted.matches()
                ? List.of()
                : ELEMENT.matcher(dotted.group(1))
                        .results()
                        .map(element -> element.group(1) != null ? element.group(1) : element.group())
                        .toList();
    }

    /** An underscore stands for a dot, or for a dash in the pool's name or in the key's last word. */
    private List<String> variablePath(String variable) {
        List<String> words =
                new ArrayList<>(List.of(variable.toLowerCase(Locale.ROOT).split("_+")));
        for (int length = words.size() - 1; length > 1; length--) {
            String name = String.join("", words.subList(0, length));
            if (names.containsKey(name) || BootPool.isOne(name)) {
                words.subList(0, length).clear();
                words.add(0, name);
                break;
            }
        }
        if (words.size() > 2) {
            List<String> joined = new ArrayList<>(words);
            String last = joined.remove(joined.size() - 1);
            joined.set(joined.size() - 1, joined.get(joined.size() - 1) + last);
            // Only Bobbin's own keys of two words have a capital in their canonical form.
            if (key(String.join(".", joined.subList(1, joined.size()))).chars().anyMatch(Character::isUpperCase)) {
                return joined;
            }
        }
        return words;
    }

    private String text(@Nullable Object value) {
        String text = value instanceof Collection<?> items
                ? StringUtils.collectionToCommaDelimitedString(items)
                : value == null ? "" : value.toString();
        return environment.resolvePlaceholders(text).strip();
    }
}
