package dev.bobbin.executor.sync;

import java.lang.System.Logger.Level;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The engine's log. It throws nothing, since most of what it reports is a step in recovering from a failure. */
public final class Log {
    private Log() {}

    public static void warn(String pool, String message, @Nullable Throwable cause) {
        try {
            System.getLogger("dev.bobbin").log(Level.WARNING, "Pool '" + pool + "': " + message, cause);
        } catch (Throwable unloggable) {
            // There is nowhere left to say it.
        }
    }

    /** Returns a failure as a line of text, even if its own {@code toString} fails. */
    public static String describe(Throwable failure) {
        try {
            return Objects.requireNonNull(failure.toString());
        } catch (Throwable unprintable) {
            return failure.getClass().getName();
        }
    }
}
