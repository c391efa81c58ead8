package dev.bobbin.spi;

import org.jspecify.annotations.Nullable;

/** Stands for a {@code Callable}, which a queue of {@code Runnable}s cannot hold, and sorts as it would. */
@SuppressWarnings("ComparableType") // It meets the other tasks in the queue, not only its own kind.
final class ShownCallable extends QueuedTask implements Comparable<Runnable> {
    private final Runnable task;
    private final Object callable;

    private ShownCallable(Runnable task, Object callable) {
        this.task = task;
        this.callable = callable;
    }

    /** Returns what an adapted queue is shown for a task: the user's own object, if that is a {@code Runnable}. */
    static Runnable shownFor(Runnable task) {
        Object user = Tasks.userObject(task);
        return user instanceof Runnable runnable ? runnable : new ShownCallable(task, user);
    }

    @SuppressWarnings("unchecked") // A wrong type throws ClassCastException, as it does inside the queue.
    static int compareNaturally(Object first, Object second) {
        return ((Comparable<Object>) first).compareTo(second);
    }

    @Override
    public int compareTo(Runnable other) {
        return compareNaturally(callable, Tasks.userObject(other));
    }

    @Override
    public void run() {
        task.run();
    }

    @Override
    protected int priority() {
        return Tasks.priority(task);
    }

    @Override
    protected String owner() {
        return Tasks.owner(task);
    }

    @Override
    protected @Nullable Object key() {
        return Tasks.key(task);
    }

    @Override
    protected Object userObject() {
        return callable;
    }
}
