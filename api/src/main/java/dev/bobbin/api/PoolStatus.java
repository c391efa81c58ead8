package dev.bobbin.api;

/** How a pool's configuration has fared. */
public enum PoolStatus {
    /** Runs, on the parts it names. */
    ACTIVE,
    /** Runs, on a stand-in for a part that has left or failed. */
    DEGRADED,
    /** Has not started, as a part it names is not there. */
    WAITING,
    /** Has not started, as its settings are wrong or its name is taken. */
    INVALID;

    /** Returns whether the pool is published and takes tasks. */
    public boolean isRunning() {
        return this == ACTIVE || this == DEGRADED;
    }
}
