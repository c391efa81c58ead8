package dev.bobbin.api;

import dev.bobbin.api.internal.Setting;
import dev.bobbin.api.internal.Spelling;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One kind of limit on owners, threads or waiting tasks: {@code owner.LIMIT} for all, {@code owner.NAME.LIMIT} for one. */
final class OwnerLimits {
    static final String PREFIX = "owner.";
    static final String MAX_THREADS = "maxThreads";
    static final String MAX_QUEUED = "maxQueued";

    private final Map<String, Integer> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private int general = PoolConfig.UNBOUNDED;
    private boolean limitsAnyone;

    /**
     * Reads the keys that end in {@code limit}, and rewrites their values so that equal meanings are equal text.
     *
     * @param whole the setting of which a percentage is taken, with {@code wholeCount} as its number
     */
    OwnerLimits(Map<String, String> inForce, String limit, String whole, int wholeCount) {
        for (Map.Entry<String, String> entry : inForce.entrySet()) {
            String key = entry.getKey();
            if (!key.startsWith(PREFIX) || !key.endsWith(limit)) {
                continue;
            }
            Setting setting = new Setting(key, entry.getValue());
            int count;
            if (setting.word().endsWith("%")) {
                double percent = setting.percentage();
                count = share(setting, percent, whole, wholeCount);
                entry.setValue(Spelling.number(percent) + "%");
            } else {
                count = number(setting, limit.equals(MAX_THREADS) ? 1 : 0, whole);
                entry.setValue(ConfigResolver.text(count));
            }
            limitsAnyone |= count != PoolConfig.UNBOUNDED;
            if (key.equals(PREFIX + limit)) {
                general = count;
            } else {
                byName.put(key.substring(PREFIX.length(), key.lastIndexOf('.')), count);
            }
        }
        if (general == PoolConfig.UNBOUNDED) {
            inForce.remove(PREFIX + limit);
        }
    }

    /** Returns the canonical form of a key that limits one owner, or null. The name may also come after the limit. */
    static @Nullable String canonicalKey(String key) {
        if (!key.regionMatches(true, 0, PREFIX, 0, PREFIX.length())) {
            return null;
        }
        String rest = key.substring(PREFIX.length());
        int first = rest.indexOf('.');
        int last = rest.lastIndexOf('.');
        if (first < 0) {
            return null;
        }
        String nameFirst = key(rest.substring(0, last), rest.substring(last + 1));
        return nameFirst != null ? nameFirst : key(rest.substring(first + 1), rest.substring(0, first));
    }

    private static @Nullable String key(String name, String spelling) {
        String folded = Spelling.fold(spelling);
        String limit = folded.equalsIgnoreCase(MAX_THREADS) ? MAX_THREADS : MAX_QUEUED;
        return name.isEmpty() || !folded.equalsIgnoreCase(limit)
                ? null
                : PREFIX + Spelling.foldCase(name) + "." + limit;
    }

    private static int share(Setting setting, double percent, String whole, int wholeCount) {
        if (wholeCount == PoolConfig.UNBOUNDED) {
            throw setting.refused("a percentage is taken of " + whole + ", and " + whole
                    + "=unbounded; give a number here, or a bound there");
        }
        // The nudge keeps a share that is whole, such as 0.57% of 10,000, from being rounded down by binary fractions.
        return Math.max(1, (int) (wholeCount * percent / 100 + 1e-6));
    }

    private static int number(Setting setting, int lowest, String whole) {
        return setting.word().equals(Setting.NONE) || ConfigResolver.isUnbounded(setting)
                ? PoolConfig.UNBOUNDED
                : setting.integer(
                        lowest, PoolConfig.MAX_CAPACITY, ", a percentage of " + whole + " such as 25%, or unbounded");
    }

    boolean limitsAnyone() {
        return limitsAnyone;
    }

    int of(String owner) {
        if (owner.isEmpty()) {
            return PoolConfig.UNBOUNDED;
        }
        Integer own = byName.isEmpty() ? null : byName.get(owner);
        return own == null ? general : own;
    }
}
