package dev.bobbin.spi;

/** What a queue can know about a task that it was offered. */
public final class Tasks {
    private Tasks() {}

    /** Returns the priority from {@code withPriority}: higher runs first, and the default is 0. */
    public static int priority(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.priority() : 0;
    }

    /** Returns who holds the lease that the task came through, in OSGi a bundle's symbolic name, or else "". */
    public static String owner(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.owner() : "";
    }

    /**
     * Returns the {@code Runnable} or {@code Callable} that the user handed over. A cancelled future lets go of it and
     * answers with itself, so a queue that orders by this object reads it once, in {@code offer}.
     */
    public static Object userObject(Runnable task) {
        return task instanceof QueuedTask envelope ? envelope.userObject() : task;
    }
}
