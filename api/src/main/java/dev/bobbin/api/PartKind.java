package dev.bobbin.api;

import java.util.Locale;

/** The kinds of plug-in that a pool is wired from. */
public enum PartKind {
    /** Stores the waiting tasks. */
    QUEUE,
    /** Decides about a task that does not fit. */
    POLICY,
    /** Makes the workers' threads. */
    FACTORY,
    /** Carries thread-bound state from the submitter to the task. */
    CONTEXT;

    /** Returns the setting that names a part of this kind, which also prefixes the part's own settings. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}
