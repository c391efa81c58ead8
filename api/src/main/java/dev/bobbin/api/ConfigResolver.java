package dev.bobbin.api;

import dev.bobbin.api.internal.Durations;
import dev.bobbin.api.internal.OpenTelemetry;
import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import dev.bobbin.api.internal.Synonyms;
import dev.bobbin.spi.Traces;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Checks what was stated and fills in the defaults. Equal meanings come out as equal text.
 *
 * <p>A program's first pool waits for this code and for {@link ConfigReader}. So on their way to a usual pool they use no
 * lambda, stream or regular expression, each of which costs a fresh JVM milliseconds.
 */
final class ConfigResolver {
    private static final String UNBOUNDED = "unbounded";
    private static final int LONGEST_NAME = 255;
    private static final List<String> STOCK_QUEUES =
            List.of("linked", "array", "priority", "synchronous", "fair", "stealing");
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
        put(ConfigKey.NAME, name(read(ConfigKey.NAME, "pool")));
        put(ConfigKey.POLICY, read(ConfigKey.POLICY, "abort").word());
        String factory = read(ConfigKey.FACTORY, "platform").word();
        put(ConfigKey.FACTORY, factory);
        int threadLimit = factory.equals("platform") ? PoolConfig.MAX_PLATFORM_THREADS : PoolConfig.MAX_THREADS;
        Preset preset = Preset.of(read(ConfigKey.PRESET, Setting.NONE), stated(ConfigKey.WAIT_RATIO), threadLimit);
        inForce.remove(ConfigKey.PRESET.text);
        inForce.remove(ConfigKey.WAIT_RATIO.text);
        resolveSizes(preset, threadLimit);
        resolveQueue(preset);
        resolveContext();
        resolveTimes();
        resolveStockPartKeys();
        putChoice(ConfigKey.PRESTART, "false", "true");
        putChoice(ConfigKey.GROWTH, "queue-first", "eager");
        putChoice(ConfigKey.SIZING, "fixed", "adaptive");
        putChoice(ConfigKey.TIMING, "sampled", "all");
    }

    private void resolveSizes(Preset preset, int threadLimit) {
        Setting statedMax = stated(ConfigKey.MAX);
        int max = statedMax == null ? PoolConfig.UNBOUNDED : limit(statedMax, threadLimit, "");
        int defaultCore = preset.coreFollowsMax() && max <= threadLimit ? max : Math.min(max, preset.core());
        int core = read(ConfigKey.CORE, text(defaultCore)).integer(0, threadLimit);
        if (core > max) {
            throw new IllegalArgumentException("core=" + core + " is above max=" + max + ": lower core to " + max
                    + " or less, or raise max to " + core + " or more");
        }
        put(ConfigKey.CORE, text(core));
        put(ConfigKey.MAX, text(statedMax == null ? Math.max(core, preset.max()) : max));
    }

    private void resolveQueue(Preset preset) {
        String queue = read(ConfigKey.QUEUE, preset.queue()).word();
        put(ConfigKey.QUEUE, queue);
        boolean synchronous = queue.equals("synchronous");
        Setting capacity = read(ConfigKey.QUEUE_CAPACITY, text(preset.capacity()));
        if (!(synchronous && capacity.word().equals("0"))) {
            int count = limit(capacity, PoolConfig.MAX_CAPACITY, "; to store nothing, use queue=synchronous");
            put(ConfigKey.QUEUE_CAPACITY, text(count));
        }
        if (synchronous) {
            inForce.remove(ConfigKey.QUEUE_CAPACITY.text);
        }
        if (STOCK_QUEUES.contains(queue)) {
            for (Map.Entry<String, String> setting : stated.entrySet()) {
                refuseMisspeltCapacity(setting.getKey(), setting.getValue());
            }
        }
    }

    /** The engine's stand-in has no provider to check its keys, and this slip would leave a wrong bound in force. */
    private static void refuseMisspeltCapacity(String key, String text) {
        String capacity = ConfigKey.QUEUE_CAPACITY.text;
        if (key.startsWith("queue.")
                && ConfigKey.find(key) == null
                && (Spelling.edits(key, capacity) <= 2 || capacity.equals(Synonyms.key(key)))) {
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
        Setting context = stated(ConfigKey.CONTEXT);
        List<String> names = context == null ? DEFAULT_CONTEXT : names(context);
        put(ConfigKey.CONTEXT, names.isEmpty() ? Setting.NONE : String.join(",", names));
        for (Map.Entry<String, String> setting : stated.entrySet()) {
            String key = setting.getKey();
            if (key.startsWith("context.") && !belongsToPropagator(key, names)) {
                throw new Setting(key, setting.getValue())
                        .refused("expected context.NAME.KEY, with a NAME that context lists");
            }
        }
    }

    static boolean belongsToPropagator(String key, List<String> names) {
        return names.stream().anyMatch(name -> key.startsWith("context." + Spelling.fold(name) + "."));
    }

    private void resolveTimes() {
        Duration keepAlive = read(ConfigKey.KEEP_ALIVE, "60s").duration();
        put(ConfigKey.KEEP_ALIVE, Durations.format(keepAlive));
        if (putChoice(ConfigKey.CORE_TIMEOUT, "false", "true").equals("true") && keepAlive.isZero()) {
            throw new IllegalArgumentException("coreTimeout=true needs a keepAlive above zero, but keepAlive=0s");
        }
        put(
                ConfigKey.STOP_TIMEOUT,
                Durations.format(read(ConfigKey.STOP_TIMEOUT, "30s").duration()));
        put(
                ConfigKey.STUCK_AFTER,
                Durations.format(read(ConfigKey.STUCK_AFTER, "60s").positiveDuration()));
        putOptionalDuration(ConfigKey.QUEUE_TIMEOUT);
        putOptionalDuration(ConfigKey.RUN_TIMEOUT);
    }

    /** These have one type whichever part reads them. Their defaults are the part's own. */
    private void resolveStockPartKeys() {
        putOptionalDuration(ConfigKey.QUEUE_AGING);
        inForce.remove(ConfigKey.QUEUE_AGING.text, Setting.NONE);
        Setting timeout = stated(ConfigKey.POLICY_TIMEOUT);
        if (timeout != null) {
            put(ConfigKey.POLICY_TIMEOUT, Durations.format(timeout.duration()));
        }
        Setting prefix = stated(ConfigKey.FACTORY_PREFIX);
        if (prefix != null) {
            put(ConfigKey.FACTORY_PREFIX, name(prefix));
        }
        if (stated(ConfigKey.FACTORY_DAEMON) != null) {
            putChoice(ConfigKey.FACTORY_DAEMON, "false", "true");
        }
        Setting priority = stated(ConfigKey.FACTORY_PRIORITY);
        if (priority != null) {
            put(
                    ConfigKey.FACTORY_PRIORITY,
                    text(priority.integer(Thread.MIN_PRIORITY, Thread.MAX_PRIORITY, "; 5 is normal")));
        }
        Setting stackSize = stated(ConfigKey.FACTORY_STACK_SIZE);
        if (stackSize != null) {
            put(ConfigKey.FACTORY_STACK_SIZE, text(stackSize.bytes()));
        }
    }

    private static String name(Setting setting) {
        boolean fit = setting.text().length() <= LONGEST_NAME;
        for (char c : setting.text().toCharArray()) {
            fit &= !Character.isISOControl(c);
        }
        if (!fit) {
            throw setting.refused("expected one line of at most " + LONGEST_NAME
                    + " characters, none of them a control character (is the file read as UTF-8?)");
        }
        return setting.text();
    }

    private static List<String> names(Setting setting) {
        List<String> names = new ArrayList<>();
        if (setting.word().equals(Setting.NONE)) {
            return names;
        }
        for (String item : setting.word().split(",", -1)) {
            String name = Spelling.trim(item);
            if (name.isEmpty() || name.equals(Setting.NONE)) {
                throw setting.refused("expected names with commas between them, or none alone");
            }
            if (!names.contains(name)) {
                names.add(name);
            }
        }
        return names;
    }

    private static int limit(Setting setting, int highest, String hint) {
        if (isUnbounded(setting)) {
            return PoolConfig.UNBOUNDED;
        }
        // Elsewhere a negative number means no limit.
        return setting.integer(
                1,
                highest,
                setting.word().startsWith("-") ? "; for no limit, write unbounded" : ", or unbounded" + hint);
    }

    private @Nullable Setting stated(ConfigKey key) {
        String text = stated.get(key.text);
        return text == null ? null : new Setting(key.text, text);
    }

    private Setting read(ConfigKey key, String fallback) {
        return new Setting(key.text, stated.getOrDefault(key.text, fallback));
    }

    private void put(ConfigKey key, String text) {
        inForce.put(key.text, text);
    }

    /** The first choice is the default. */
    private String putChoice(ConfigKey key, String... choices) {
        Setting setting = stated(key);
        String choice = setting == null ? choices[0] : setting.oneOf(choices);
        put(key, choice);
        return choice;
    }

    private void putOptionalDuration(ConfigKey key) {
        Optional<Duration> duration = read(key, Setting.NONE).optionalDuration();
        put(key, duration.isPresent() ? Durations.format(duration.get()) : Setting.NONE);
    }
}
