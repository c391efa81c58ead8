package dev.bobbin.admin.osgi;

import java.util.Map;
import java.util.Optional;

/** Where one change to a pool is saved. It is open, and any lock is held, from before the change is checked. */
interface PoolFile extends AutoCloseable {
    /** Whether a change will survive a restart, and that in words. */
    record Saved(boolean lasting, String message) {
        static Saved lasting(String message) {
            return new Saved(true, message);
        }

        static Saved notLasting(String cause) {
            return new Saved(false, "This will not last beyond a restart: " + cause + ".");
        }
    }

    /** Saves a change that Configuration Admin has taken. Trouble with the file does not undo it; it will not last. */
    Saved save(Edit edit);

    /**
     * Returns what the file says now, if that can be known. Another process may have changed it since File Install last
     * read it.
     *
     * @throws IllegalArgumentException if File Install cannot read it
     */
    default Optional<Map<String, Object>> properties() {
        return Optional.empty();
    }

    /** Returns the URI of the file that {@link #save} will make, if it makes one. */
    default Optional<String> newUri() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
