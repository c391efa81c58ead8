package dev.bobbin.api;

import dev.bobbin.api.internal.Setting;
import org.jspecify.annotations.Nullable;

/**
 * The defaults that {@code preset} selects.
 *
 * @param core the core size when none is stated
 * @param max the maximum when none is stated, before it is raised to the core size
 * @param coreFollowsMax whether {@code max} alone sets the size of the pool
 */
record Preset(int core, int max, boolean coreFollowsMax, String queue, int capacity) {
    private static final int DEFAULT_CAPACITY = 4096;

    static Preset of(Setting preset, @Nullable Setting waitRatio, int threadLimit) {
        int processors = Runtime.getRuntime().availableProcessors();
        String name = preset.oneOf(Setting.NONE, "fixed", "single", "cached", "scheduled", "cpu", "io");
        if (waitRatio != null && !name.equals("io")) {
            throw waitRatio.refused("only preset=io uses it; add that, or leave the key out");
        }
        return switch (name) {
            case "fixed", "scheduled" -> new Preset(processors, 1, true, "linked", PoolConfig.UNBOUNDED);
            case "single" -> new Preset(1, 1, false, "linked", PoolConfig.UNBOUNDED);
            case "cached" -> new Preset(0, PoolConfig.UNBOUNDED, false, "synchronous", DEFAULT_CAPACITY);
            case "cpu" -> bounded(processors + 1);
            case "io" -> bounded(waitRatio == null ? 2 * processors : threadsFor(waitRatio, processors, threadLimit));
            default -> bounded(processors);
        };
    }

    private static Preset bounded(int core) {
        return new Preset(core, 1, false, "linked", DEFAULT_CAPACITY);
    }

    private static int threadsFor(Setting waitRatio, int processors, int threadLimit) {
        long threads = Math.round(processors * (1 + waitRatio.decimal()));
        if (threads > threadLimit) {
            throw waitRatio.refused("on " + processors + " processors that is over the limit of " + threadLimit
                    + " threads; give a smaller ratio");
        }
        return (int) threads;
    }
}
