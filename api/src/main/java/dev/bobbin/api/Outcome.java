package dev.bobbin.api;

/** What became of a task that reached the rejection policy. */
public enum Outcome {
    /** The submitting thread ran it. */
    RAN,
    /** The pool accepted it after all. */
    QUEUED,
    /** Something else, such as another executor, is now responsible for it. */
    FORWARDED,
    /** It will never run, and is cancelled if it is a future. */
    DROPPED,
    /** The submitter got a {@link java.util.concurrent.RejectedExecutionException}. */
    REFUSED
}
