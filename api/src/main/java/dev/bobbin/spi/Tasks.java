package dev.bobbin.spi;

import org.jspecify.annotations.Nullable;

/** What a queue can know about a task that it was offered. */
public final class Tasks {
    private Tasks() {}

    /** Returns the priority from {@code withPriority}: higher runs first, and the default is 0. */
    public static int priority(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.priority() : 0;
    }

    /** Returns what {@code withOwner} named, or else the holder of the task's lease (in OSGi, a bundle), or else "". */
    public static String owner(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.owner() : "";
    }

    /**
     * Returns how many workers are running tasks of this task's owner right now. A pool counts them only for a queue that
     * {@linkplain TaskQueue#sharesThreads asks}, and never for a bare task.
     */
    public static int ownerThreads(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.ownerThreads() : 0;
    }

    /** Returns the key from {@code withKey}, or null. */
    public static @Nullable Object key(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.key() : null;
    }

    /**
     * Returns the {@code Runnable} or {@code Callable} that the user handed over. A cancelled future lets go of it and
     * answers with itself, so a queue that orders by this object reads it once, in {@code offer}.
     */
    public static Object userObject(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.userObject() : task;
    }
}
