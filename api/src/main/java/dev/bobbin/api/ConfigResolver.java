package dev.bobbin.api;

import dev.bobbin.api.internal.Durations;
import dev.bobbin.api.internal.OpenTelemetry;
import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import dev.bobbin.spi.Traces;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Checks what was stated and fills in the defaults. Equal meanings come out as equal text. */
final class ConfigResolver {
    private static final String UNBOUNDED = "unbounded";
    private static final int LONGEST_NAME = 255;
    private static final Set<String> STOCK_QUEUES = Set.of("linked", "array", "priority", "synchronous", "fair");
    private static final List<String> DEFAULT_CONTEXT = defaultContext();

    private final Map<String, String> stated;
    private final SortedMap<String, String> inForce;

    private ConfigResolver(Map<String, String> stated) {
        this.stated = stated;
        this.inForce = new TreeMap<>(stated);
    }

    static SortedMap<String, String> resolve(Map<String, String> stated) {
        ConfigResolver resolver = new ConfigResolver(stated);
        resolver.resolveAll();
        return resolver.inForce;
    }

    /** Reads a count that {@link #resolve} wrote. */
    static int count(String text) {
        return text.equals(UNBOUNDED) ? PoolConfig.UNBOUNDED : Integer.parseInt(text);
    }

    /** Writes a count as {@link #count} reads it. */
    static String text(int count) {
        return count == PoolConfig.UNBOUNDED ? UNBOUNDED : Integer.toString(count);
    }

    static boolean isUnbounded(Setting setting) {
        return setting.word().equals(UNBOUNDED) || setting.word().equals("" + PoolConfig.UNBOUNDED);
    }

    private void resolveAll() {
        put(ConfigKey.NAME, ConfigResolver::name, "pool");
        put(ConfigKey.POLICY, Setting::word, "abort");
        String factory = put(ConfigKey.FACTORY, Setting::word, "platform");
        int threadLimit = factory.equals("platform") ? PoolConfig.MAX_PLATFORM_THREADS : PoolConfig.MAX_THREADS;
        Preset preset = Preset.of(stated(ConfigKey.PRESET), stated(ConfigKey.WAIT_RATIO), threadLimit);
        inForce.remove(ConfigKey.PRESET.text);
        inForce.remove(ConfigKey.WAIT_RATIO.text);
        resolveSizes(preset, threadLimit);
        resolveQueue(preset);
        resolveContext();
        resolveTimes();
        resolveStockPartKeys();
        put(ConfigKey.PRESTART, Setting::flag, false);
        put(ConfigKey.GROWTH, setting -> setting.oneOf("queue-first", "eager"), "queue-first");
        put(ConfigKey.SIZING, setting -> setting.oneOf("fixed", "adaptive"), "fixed");
        put(ConfigKey.TIMING, setting -> setting.oneOf("sampled", "all"), "sampled");
    }

    private void resolveSizes(Preset preset, int threadLimit) {
        Optional<Integer> statedMax = stated(ConfigKey.MAX).map(setting -> limit(setting, threadLimit, ""));
        int defaultCore = statedMax
                .map(max -> preset.coreFollowsMax() && max <= threadLimit ? max : Math.min(max, preset.core()))
                .orElse(preset.core());
        int core = put(ConfigKey.CORE, setting -> setting.integer(0, threadLimit), defaultCore);
        int max = statedMax.orElse(Math.max(core, preset.max()));
        if (core > max) {
            throw new IllegalArgumentException("core=" + core + " is above max=" + max + ": lower core to " + max
                    + " or less, or raise max to " + core + " or more");
        }
        putLimit(ConfigKey.MAX, max);
    }

    private void resolveQueue(Preset preset) {
        String queue = put(ConfigKey.QUEUE, Setting::word, preset.queue());
        boolean synchronous = queue.equals("synchronous");
        int capacity = stated(ConfigKey.QUEUE_CAPACITY)
                .filter(setting -> !(synchronous && setting.word().equals("0")))
                .map(setting -> limit(setting, PoolConfig.MAX_CAPACITY, "; to store nothing, use queue=synchronous"))
                .orElse(preset.capacity());
        if (synchronous) {
            inForce.remove(ConfigKey.QUEUE_CAPACITY.text);
        } else {
            putLimit(ConfigKey.QUEUE_CAPACITY, capacity);
        }
        if (STOCK_QUEUES.contains(queue)) {
            stated.forEach(ConfigResolver::refuseMisspeltCapacity);
        }
    }

    /** The engine's stand-in has no provider to check its keys, and this slip would leave a wrong bound in force. */
    private static void refuseMisspeltCapacity(String key, String text) {
        String capacity = ConfigKey.QUEUE_CAPACITY.text;
        if (!key.equals(capacity) && Spelling.edits(key, capacity) <= 2) {
            throw new Setting(key, text).refused("unknown key; did you mean " + capacity + "?");
        }
    }

    /** Under OpenTelemetry's agent the JDK's pools keep a trace with no set-up, so ours must. */
    private static List<String> defaultContext() {
        try {
            // Far quicker than loading Traces to ask.
            Class.forName(OpenTelemetry.AGENT_CONTEXT, false, null);
        } catch (ClassNotFoundException noAgent) {
            return List.of();
        }
        return Traces.ofAgent().isPresent() ? List.of(OpenTelemetry.NAME) : List.of();
    }

    private void resolveContext() {
        List<String> names = stated(ConfigKey.CONTEXT)
                .map(setting -> setting.word().equals(Setting.NONE) ? List.<String>of() : names(setting))
                .orElse(DEFAULT_CONTEXT);
        inForce.put(ConfigKey.CONTEXT.text, names.isEmpty() ? Setting.NONE : String.join(",", names));
        stated.forEach((key, text) -> {
            if (key.startsWith("context.") && !belongsToPropagator(key, names)) {
                throw new Setting(key, text).refused("expected context.NAME.KEY, with a NAME that context lists");
            }
        });
    }

    static boolean belongsToPropagator(String key, List<String> names) {
        return names.stream().anyMatch(name -> key.startsWith("context." + Spelling.fold(name) + "."));
    }

    private void resolveTimes() {
        Duration keepAlive = putDuration(ConfigKey.KEEP_ALIVE, Setting::duration, 60);
        if (put(ConfigKey.CORE_TIMEOUT, Setting::flag, false) && keepAlive.isZero()) {
            throw new IllegalArgumentException("coreTimeout=true needs a keepAlive above zero, but keepAlive=0s");
        }
        putDuration(ConfigKey.STOP_TIMEOUT, Setting::duration, 30);
        putDuration(ConfigKey.STUCK_AFTER, Setting::positiveDuration, 60);
        put(ConfigKey.QUEUE_TIMEOUT, ConfigResolver::optionalDuration, Setting.NONE);
        put(ConfigKey.RUN_TIMEOUT, ConfigResolver::optionalDuration, Setting.NONE);
    }

    /** These have one type whichever part reads them. Their defaults are the part's own. */
    private void resolveStockPartKeys() {
        putIfStated(ConfigKey.QUEUE_AGING, ConfigResolver::optionalDuration);
        inForce.remove(ConfigKey.QUEUE_AGING.text, Setting.NONE);
        putIfStated(ConfigKey.POLICY_TIMEOUT, setting -> Durations.format(setting.duration()));
        putIfStated(ConfigKey.FACTORY_PREFIX, ConfigResolver::name);
        putIfStated(ConfigKey.FACTORY_DAEMON, Setting::flag);
        putIfStated(ConfigKey.FACTORY_PRIORITY, setting -> setting.integer(Thread.MIN_PRIORITY, Thread.MAX_PRIORITY));
        putIfStated(ConfigKey.FACTORY_STACK_SIZE, Setting::bytes);
    }

    private static String name(Setting setting) {
        if (setting.text().length() > LONGEST_NAME || setting.text().chars().anyMatch(Character::isISOControl)) {
            throw setting.refused("expected one line of at most " + LONGEST_NAME
                    + " characters, none of them a control character (is the file read as UTF-8?)");
        }
        return setting.text();
    }

    private static List<String> names(Setting setting) {
        List<String> names = Arrays.stream(setting.word().split(",", -1))
                .map(Spelling::trim)
                .distinct()
                .toList();
        if (names.contains("") || names.contains(Setting.NONE)) {
            throw setting.refused("expected names with commas between them, or none alone");
        }
        return names;
    }

    private static int limit(Setting setting, int highest, String hint) {
        return isUnbounded(setting) ? PoolConfig.UNBOUNDED : setting.integer(1, highest, ", or unbounded" + hint);
    }

    private static String optionalDuration(Setting setting) {
        return setting.optionalDuration().map(Durations::format).orElse(Setting.NONE);
    }

    private Optional<Setting> stated(ConfigKey key) {
        return Optional.ofNullable(stated.get(key.text)).map(text -> new Setting(key.text, text));
    }

    private <T> T put(ConfigKey key, Function<Setting, T> reader, T fallback) {
        T value = stated(key).map(reader).orElse(fallback);
        inForce.put(key.text, value.toString());
        return value;
    }

    private void putIfStated(ConfigKey key, Function<Setting, Object> reader) {
        stated(key).map(reader).ifPresent(value -> inForce.put(key.text, value.toString()));
    }

    private Duration putDuration(ConfigKey key, Function<Setting, Duration> reader, int defaultSeconds) {
        Duration value = stated(key).map(reader).orElse(Duration.ofSeconds(defaultSeconds));
        inForce.put(key.text, Durations.format(value));
        return value;
    }

    private void putLimit(ConfigKey key, int limit) {
        inForce.put(key.text, text(limit));
    }
}
