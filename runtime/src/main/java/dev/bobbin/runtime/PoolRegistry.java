package dev.bobbin.runtime;

import dev.bobbin.api.PartInfo;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wiring as the admin bundle sees it. It is a service, withdrawn before the pools are drained. */
public interface PoolRegistry {
    /** The factory PID of a pool's configuration. */
    String FACTORY_PID = "dev.bobbin.pool";

    /** Returns the state of every configuration, in no order. */
    List<PoolState> pools();

    /** Returns the state of the configuration with this PID. */
    Optional<PoolState> byPid(String pid);

    /** Returns the state of the pool with this name; of two, the one that runs. */
    Optional<PoolState> byName(String name);

    /** Returns the parts that have a provider, by kind, name and falling rank. */
    List<PartInfo> parts();

    /**
     * Says which pool files File Install cannot read, of which Configuration Admin hears nothing. Each counts as invalid
     * settings: a running pool refuses the edit, and a file that has no configuration is listed with its URI for a PID.
     *
     * @param causes the cause for each file, by its URI; it replaces the last call's
     */
    void setUnreadableFiles(Map<String, String> causes);

    /** Adds an observer, and tells it at once of each existing state as if it were new. */
    void addObserver(Observer observer);

    /** Removes an observer. */
    void removeObserver(Observer observer);

    /**
     * Tries settings without putting them in force: they must parse, their name must be free, and their parts must be
     * there and accept them. A part that the pool already has is not made again.
     *
     * @param pid the configuration that they are meant for, which need not exist
     * @param properties all that configuration's properties
     * @throws IllegalArgumentException naming the cause
     */
    void check(String pid, Map<String, ?> properties) throws InterruptedException;

    /**
     * Waits until what Configuration Admin holds now under this PID, or its absence, has been applied or refused. A
     * provider that hangs counts as a refusal after five seconds.
     *
     * @return false if the time ran out
     */
    boolean awaitApplied(String pid, Duration timeout) throws InterruptedException;

    /** Does as {@link #awaitApplied(String, Duration)} for every configuration. */
    boolean awaitApplied(Duration timeout) throws InterruptedException;

    /** Hears of each change of state, in order for one PID, on the thread that made the change. It must not block. */
    @FunctionalInterface
    interface Observer {
        /** Called with a null {@code before} for a new configuration, and a null {@code after} for one that is gone. */
        void changed(@Nullable PoolState before, @Nullable PoolState after);
    }
}
