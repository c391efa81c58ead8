package dev.bobbin.shell;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import java.util.Locale;

/** The values that several views show, written one way. */
final class Cells {
    static final String NONE = "-";

    private Cells() {}

    static String threads(PoolInfo pool, PoolStats stats) {
        return stats.poolSize() + "/" + pool.settings().get("max");
    }

    static String queued(PoolStats stats) {
        return stats.queueSize() + "/"
                + (stats.queueCapacity() == PoolConfig.UNBOUNDED ? "unbounded" : stats.queueCapacity());
    }

    static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond > 0 && perSecond < 100 ? "%.1f" : "%.0f", perSecond);
    }

    /** Returns why a pool is not as its configuration says, or nothing. */
    static String cause(PoolInfo pool) {
        if (pool.refusedEdit().isEmpty()) {
            return pool.cause();
        }
        return (pool.cause().isEmpty() ? "" : pool.cause() + "; ") + "edit refused: " + pool.refusedEdit();
    }

    static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    static String orNone(String text) {
        return text.isEmpty() ? NONE : text;
    }
}
