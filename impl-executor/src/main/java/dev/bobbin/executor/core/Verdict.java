package dev.bobbin.executor.core;

/** What came of an attempt to admit a task. */
public enum Verdict {
    /** Its key and its owner let it into the pool, where it has yet to find a place. */
    PASSED_GATE,
    /** The pool is responsible for it now. */
    ACCEPTED,
    /** It could start, but there is no thread for it and no place in the queue. */
    POOL_FULL,
    /** It would have to wait for its key or its owner, and there is no place for that. */
    NO_PLACE_TO_WAIT,
    /** It would have to wait behind a task of its key or owner that has waited past {@code queueTimeout}. */
    BEHIND_OVERDUE,
    /** Its owner has as many tasks waiting as it may. */
    OWNER_FULL
}
