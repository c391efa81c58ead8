package dev.bobbin.api;

/** Where a pool is in its life. A pool only ever moves down this list. */
public enum RunState {
    /** Takes new tasks. */
    RUNNING,
    /** Refuses new tasks and finishes the accepted ones. */
    SHUTDOWN,
    /** Has handed back the waiting tasks and interrupted the running ones. Any that still starts is interrupted too. */
    STOP,
    /** Has no work and no worker left, and is telling its listeners. */
    TIDYING,
    /** Is finished. */
    TERMINATED
}
