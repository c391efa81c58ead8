package dev.bobbin.api;

import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * A pool's settings: immutable, and always valid. Two are equal when the same settings are in force, however they were
 * written.
 *
 * <p>Keys ignore case, {@code -} and {@code _}. Values ignore surrounding space and a trailing {@code # comment}, and
 * may be text, numbers, booleans or {@link Duration}s. Whatever is refused throws an {@link IllegalArgumentException}
 * that names the key, the value and what would be right.
 */
public final class PoolConfig {
    /** The {@link #max} or {@link #queueCapacity} that is written {@code unbounded}. */
    public static final int UNBOUNDED = Integer.MAX_VALUE;

    /** The highest number for {@code core} and {@code max} with the {@code platform} factory. */
    public static final int MAX_PLATFORM_THREADS = 32_768;

    /** The highest number for {@code core} and {@code max} with any other factory. */
    public static final int MAX_THREADS = 1_000_000;

    /** The highest number for {@code queue.capacity}. */
    public static final int MAX_CAPACITY = 1 << 30;

    private final SortedMap<String, String> stated;
    private final SortedMap<String, String> inForce;
    private final int core;
    private final int max;
    private final Duration keepAlive;
    private final boolean coreTimeout;
    private final boolean prestart;
    private final boolean eager;
    private final boolean adaptive;
    private final int queueCapacity;
    private final boolean timeAll;
    private final Duration stopTimeout;
    private final Optional<Duration> queueTimeout;
    private final Optional<Duration> runTimeout;
    private final Duration stuckAfter;
    private final OwnerLimits ownerThreads;
    private final OwnerLimits ownerQueued;

    private PoolConfig(SortedMap<String, String> stated) {
        this.stated = Collections.unmodifiableSortedMap(stated);
        SortedMap<String, String> resolved = ConfigResolver.resolve(stated);
        inForce = Collections.unmodifiableSortedMap(resolved);
        core = count(ConfigKey.CORE);
        max = count(ConfigKey.MAX);
        keepAlive = setting(ConfigKey.KEEP_ALIVE).duration();
        coreTimeout = setting(ConfigKey.CORE_TIMEOUT).flag();
        prestart = setting(ConfigKey.PRESTART).flag();
        eager = text(ConfigKey.GROWTH).equals("eager");
        adaptive = text(ConfigKey.SIZING).equals("adaptive");
        queueCapacity = count(ConfigKey.QUEUE_CAPACITY);
        timeAll = text(ConfigKey.TIMING).equals("all");
        stopTimeout = setting(ConfigKey.STOP_TIMEOUT).duration();
        queueTimeout = setting(ConfigKey.QUEUE_TIMEOUT).optionalDuration();
        runTimeout = setting(ConfigKey.RUN_TIMEOUT).optionalDuration();
        stuckAfter = setting(ConfigKey.STUCK_AFTER).duration();
        ownerThreads = new OwnerLimits(resolved, OwnerLimits.MAX_THREADS, ConfigKey.MAX.text, max);
        ownerQueued = new OwnerLimits(resolved, OwnerLimits.MAX_QUEUED, ConfigKey.QUEUE_CAPACITY.text, queueCapacity);
    }

    /** Reads settings, passing over {@linkplain #isHostKey a host's keys}. Without a {@code name} the pool is called "pool". */
    public static PoolConfig parse(Map<String, ?> settings) {
        return new PoolConfig(readSome(settings));
    }

    /** Reads settings whose {@code name}, unless they state one, comes from elsewhere, such as the file's name. */
    public static PoolConfig parse(Map<String, ?> settings, String defaultName) {
        SortedMap<String, String> stated = readSome(settings);
        if (!stated.containsKey(ConfigKey.NAME.text)) {
            stated.putAll(builder(defaultName).build().stated);
        }
        return new PoolConfig(stated);
    }

    private static SortedMap<String, String> readSome(Map<String, ?> settings) {
        SortedMap<String, String> stated = ConfigReader.read(settings);
        if (stated.isEmpty()) {
            throw new IllegalArgumentException(
                    "the configuration is empty: it has no pool key; give at least one, such as core=4");
        }
        return stated;
    }

    /** Starts the settings of a pool. */
    public static Builder builder(String name) {
        return new Builder(null).name(name);
    }

    /** Starts a change to these settings. What it builds is what {@link #with} gives for the keys that were set. */
    public Builder toBuilder() {
        return new Builder(this);
    }

    /** Returns whether a key is one that a host adds to a configuration, such as {@code service.pid}, and no pool's. */
    public static boolean isHostKey(String key) {
        return ConfigReader.isHostKey(key);
    }

    /** Returns the spelling that {@link #toMap} uses for a key. Two keys are the same if this is. */
    public static String canonicalKey(String key) {
        return ConfigReader.canonicalKey(key);
    }

    /**
     * Returns these settings with some changed. Defaults are worked out again from what is then stated, so a {@code max}
     * that was never stated follows a new {@code core}. A part or preset that is replaced takes its own keys with it;
     * {@code queue.capacity} and {@code factory.prefix} stay.
     */
    public PoolConfig with(Map<String, ?> changes) {
        return new PoolConfig(ConfigChange.apply(stated, inForce, ConfigReader.read(changes)));
    }

    /** Returns the pool's name. */
    public String name() {
        return text(ConfigKey.NAME);
    }

    /** Returns how many threads are kept, and started before anything is queued. */
    public int core() {
        return core;
    }

    /** Returns the most threads there may be, or {@link #UNBOUNDED}. */
    public int max() {
        return max;
    }

    /** Returns how long a surplus thread idles before it leaves. */
    public Duration keepAlive() {
        return keepAlive;
    }

    /** Returns whether idle core threads leave too. */
    public boolean coreTimeout() {
        return coreTimeout;
    }

    /** Returns whether the core threads start before there is work. */
    public boolean prestart() {
        return prestart;
    }

    /** Returns whether the pool grows to {@link #max} before it queues. */
    public boolean eager() {
        return eager;
    }

    /** Returns whether measurement moves the thread count between {@link #core} and {@link #max}. */
    public boolean adaptive() {
        return adaptive;
    }

    /** Returns the queue's name, in lower case. */
    public String queue() {
        return text(ConfigKey.QUEUE);
    }

    /** Returns how many tasks may wait: {@link #UNBOUNDED} for any number, and 0 on a synchronous queue. */
    public int queueCapacity() {
        return queueCapacity;
    }

    /** Returns the rejection policy's name, in lower case. */
    public String policy() {
        return text(ConfigKey.POLICY);
    }

    /** Returns the thread factory's name, in lower case. */
    public String factory() {
        return text(ConfigKey.FACTORY);
    }

    /** Returns the names of the context propagators, in lower case and in the order given. */
    public List<String> context() {
        return text(ConfigKey.CONTEXT).equals(Setting.NONE)
                ? List.of()
                : List.of(text(ConfigKey.CONTEXT).split(","));
    }

    /** Returns whether any owner's threads or waiting tasks are limited. */
    public boolean limitsOwners() {
        return ownerThreads.limitsAnyone() || ownerQueued.limitsAnyone();
    }

    /** Returns how many of an owner's tasks may run at once, or {@link #UNBOUNDED}, as always for the owner "". */
    public int ownerMaxThreads(String owner) {
        return ownerThreads.of(owner);
    }

    /** Returns how many of an owner's tasks may wait, or {@link #UNBOUNDED}, as always for the owner "". */
    public int ownerMaxQueued(String owner) {
        return ownerQueued.of(owner);
    }

    /** Returns whether every task is timed, rather than a sample. */
    public boolean timeAll() {
        return timeAll;
    }

    /** Returns how long a removed pool drains before it is interrupted. */
    public Duration stopTimeout() {
        return stopTimeout;
    }

    /** Returns how long a task may wait before it is dropped. */
    public Optional<Duration> queueTimeout() {
        return queueTimeout;
    }

    /** Returns how long a task may run before it is interrupted. */
    public Optional<Duration> runTimeout() {
        return runTimeout;
    }

    /** Returns how long a task runs before it is reported as stuck. */
    public Duration stuckAfter() {
        return stuckAfter;
    }

    /** Returns what is allowed but probably not meant. */
    public List<String> warnings() {
        // A user's own queue may refuse a task in order to make the pool grow.
        boolean neverFull = queueCapacity == UNBOUNDED && !queue().equals("custom");
        if (max > Math.max(core, 1) && neverFull && !eager && !adaptive) {
            return List.of(setting(ConfigKey.MAX) + " can never be reached: the pool grows past core=" + core
                    + " only when its queue is full, and queue.capacity=unbounded; set growth=eager or a capacity");
        }
        return List.of();
    }

    /** Returns the settings in force, which parse to an equal object. A preset shows as the values that it gave. */
    public SortedMap<String, String> toMap() {
        return inForce;
    }

    /** Returns only the settings that were given, under their {@linkplain #canonicalKey canonical keys}. */
    public SortedMap<String, String> stated() {
        return stated;
    }

    private String text(ConfigKey key) {
        return Objects.requireNonNull(inForce.get(key.text));
    }

    private Setting setting(ConfigKey key) {
        return new Setting(key.text, text(key));
    }

    private int count(ConfigKey key) {
        return ConfigResolver.count(inForce.getOrDefault(key.text, "0"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PoolConfig config && inForce.equals(config.inForce);
    }

    @Override
    public int hashCode() {
        return inForce.hashCode();
    }

    @Override
    public String toString() {
        return inForce.toString();
    }

    /** The typed way to the same keys. Values are checked together, by {@link #build}, so their order is free. */
    public static final class Builder {
        private final Map<String, Object> settings = new HashMap<>();
        private final @Nullable PoolConfig base;

        private Builder(@Nullable PoolConfig base) {
            this.base = base;
        }

        /** See {@link PoolConfig#name}. */
        public Builder name(String name) {
            return set(ConfigKey.NAME.text, literal(ConfigKey.NAME, name));
        }

        /** Starts from {@code fixed}, {@code single}, {@code cached}, {@code scheduled}, {@code cpu} or {@code io}. */
        public Builder preset(String preset) {
            return set(ConfigKey.PRESET.text, preset);
        }

        /** Sets a task's waiting time divided by its computing time, for the {@code io} preset. */
        public Builder waitRatio(double waitRatio) {
            return set(ConfigKey.WAIT_RATIO.text, waitRatio);
        }

        /** See {@link PoolConfig#core}. */
        public Builder core(int core) {
            return set(ConfigKey.CORE.text, core);
        }

        /** See {@link PoolConfig#max}. */
        public Builder max(int max) {
            return set(ConfigKey.MAX.text, max);
        }

        /** See {@link PoolConfig#keepAlive}. */
        public Builder keepAlive(Duration keepAlive) {
            return set(ConfigKey.KEEP_ALIVE.text, keepAlive);
        }

        /** See {@link PoolConfig#coreTimeout}. */
        public Builder coreTimeout(boolean coreTimeout) {
            return set(ConfigKey.CORE_TIMEOUT.text, coreTimeout);
        }

        /** See {@link PoolConfig#prestart}. */
        public Builder prestart(boolean prestart) {
            return set(ConfigKey.PRESTART.text, prestart);
        }

        /** Chooses {@code queue-first} or {@code eager}. */
        public Builder growth(String growth) {
            return set(ConfigKey.GROWTH.text, growth);
        }

        /** Chooses {@code fixed} or {@code adaptive}. */
        public Builder sizing(String sizing) {
            return set(ConfigKey.SIZING.text, sizing);
        }

        /** See {@link PoolConfig#queue}. */
        public Builder queue(String queue) {
            return set(ConfigKey.QUEUE.text, queue);
        }

        /** See {@link PoolConfig#queueCapacity}. */
        public Builder queueCapacity(int queueCapacity) {
            return set(ConfigKey.QUEUE_CAPACITY.text, queueCapacity);
        }

        /** Sets the wait that raises a task by one level in the {@code priority} queue. */
        public Builder queueAging(Duration queueAging) {
            return set(ConfigKey.QUEUE_AGING.text, queueAging);
        }

        /** See {@link PoolConfig#policy}. */
        public Builder policy(String policy) {
            return set(ConfigKey.POLICY.text, policy);
        }

        /** Sets how long the {@code block} policy waits for room. */
        public Builder policyTimeout(Duration policyTimeout) {
            return set(ConfigKey.POLICY_TIMEOUT.text, policyTimeout);
        }

        /** See {@link PoolConfig#factory}. */
        public Builder factory(String factory) {
            return set(ConfigKey.FACTORY.text, factory);
        }

        /** Sets what the threads' names start with, in place of the pool's name. */
        public Builder factoryPrefix(String factoryPrefix) {
            return set(ConfigKey.FACTORY_PREFIX.text, literal(ConfigKey.FACTORY_PREFIX, factoryPrefix));
        }

        /** Sets whether the JVM may exit while the threads run. */
        public Builder factoryDaemon(boolean factoryDaemon) {
            return set(ConfigKey.FACTORY_DAEMON.text, factoryDaemon);
        }

        /** Sets the threads' priority, from 1 to 10. */
        public Builder factoryPriority(int factoryPriority) {
            return set(ConfigKey.FACTORY_PRIORITY.text, factoryPriority);
        }

        /** Sets each thread's stack size in bytes; 0 leaves it to the JVM. */
        public Builder factoryStackSize(long factoryStackSize) {
            return set(ConfigKey.FACTORY_STACK_SIZE.text, factoryStackSize);
        }

        /** See {@link PoolConfig#context}. */
        public Builder context(String... context) {
            return set(ConfigKey.CONTEXT.text, context.length == 0 ? Setting.NONE : List.of(context));
        }

        /** Sets how many tasks of each owner may run at once. For a percentage, use {@link #set}. */
        public Builder ownerMaxThreads(int ownerMaxThreads) {
            return set(ConfigKey.OWNER_MAX_THREADS.text, ownerMaxThreads);
        }

        /** Sets how many tasks of one owner may run at once, in place of the limit for each. */
        public Builder ownerMaxThreads(String owner, int maxThreads) {
            return set(OwnerLimits.PREFIX + owner + "." + OwnerLimits.MAX_THREADS, maxThreads);
        }

        /** Sets how many tasks of each owner may wait. For a percentage, use {@link #set}. */
        public Builder ownerMaxQueued(int ownerMaxQueued) {
            return set(ConfigKey.OWNER_MAX_QUEUED.text, ownerMaxQueued);
        }

        /** Sets how many tasks of one owner may wait, in place of the limit for each. */
        public Builder ownerMaxQueued(String owner, int maxQueued) {
            return set(OwnerLimits.PREFIX + owner + "." + OwnerLimits.MAX_QUEUED, maxQueued);
        }

        /** Chooses {@code sampled} or {@code all}. */
        public Builder timing(String timing) {
            return set(ConfigKey.TIMING.text, timing);
        }

        /** See {@link PoolConfig#stopTimeout}. */
        public Builder stopTimeout(Duration stopTimeout) {
            return set(ConfigKey.STOP_TIMEOUT.text, stopTimeout);
        }

        /** See {@link PoolConfig#queueTimeout}. */
        public Builder queueTimeout(Duration queueTimeout) {
            return set(ConfigKey.QUEUE_TIMEOUT.text, queueTimeout);
        }

        /** See {@link PoolConfig#runTimeout}. */
        public Builder runTimeout(Duration runTimeout) {
            return set(ConfigKey.RUN_TIMEOUT.text, runTimeout);
        }

        /** See {@link PoolConfig#stuckAfter}. */
        public Builder stuckAfter(Duration stuckAfter) {
            return set(ConfigKey.STUCK_AFTER.text, stuckAfter);
        }

        /** Sets any key, a plug-in's too, in place of an earlier value under any spelling. */
        public Builder set(String key, Object value) {
            settings.put(canonicalKey(key), Objects.requireNonNull(value, key));
            return this;
        }

        /** Checks the settings and returns them. */
        public PoolConfig build() {
            return base == null ? parse(settings) : base.with(settings);
        }

        /** Text from a program has no comments, so what a file would lose is refused rather than cut short. */
        private static String literal(ConfigKey key, String text) {
            if (!ConfigReader.withoutComment(text).equals(Spelling.trim(text))) {
                throw new Setting(key.text, text).refused("a # at the start or after a space would begin a comment");
            }
            return text;
        }
    }
}
