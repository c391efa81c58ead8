package dev.bobbin.testkit;

import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.TaskQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Tasks as a pool would offer them, for tests of a queue. */
public final class TestTasks {
    private TestTasks() {}

    /** Returns a new bare task that does nothing, and is equal only to itself. */
    public static Runnable named(String name) {
        return new Runnable() {
            @Override
            public void run() {}

            @Override
            public String toString() {
                return name;
            }
        };
    }

    /** Returns a new envelope, such as the engine puts around a task that has a future, a priority or an owner. */
    public static Runnable envelope(Object userObject, int priority, String owner) {
        return envelope(userObject, priority, owner, () -> 0);
    }

    /** Returns an envelope whose owner holds as many threads as {@code ownerThreads} says at the time. */
    public static Runnable envelope(Object userObject, int priority, String owner, IntSupplier ownerThreads) {
        return new Envelope(userObject, priority, owner, ownerThreads);
    }

    /** Polls until the queue answers null, and returns what came out. Fails if that exceeds the queue's size. */
    public static List<Runnable> drain(TaskQueue queue) {
        int size = queue.size();
        List<Runnable> tasks = new ArrayList<>();
        for (@Nullable Runnable task = queue.poll(); task != null; task = queue.poll()) {
            tasks.add(task);
            if (tasks.size() > size) {
                throw new AssertionError("a queue of size " + size + " gave out more tasks than that, such as " + task);
            }
        }
        return tasks;
    }

    private static final class Envelope extends QueuedTask {
        private final Object userObject;
        private final int priority;
        private final String owner;
        private final IntSupplier ownerThreads;

        Envelope(Object userObject, int priority, String owner, IntSupplier ownerThreads) {
            this.userObject = userObject;
            this.priority = priority;
            this.owner = owner;
            this.ownerThreads = ownerThreads;
        }

        @Override
        public void run() {}

        @Override
        protected int priority() {
            return priority;
        }

        @Override
        protected String owner() {
            return owner;
        }

        @Override
        protected int ownerThreads() {
            return ownerThreads.getAsInt();
        }

        @Override
        protected Object userObject() {
            return userObject;
        }

        @Override
        public String toString() {
            return "[" + userObject + "]";
        }
    }
}
