package dev.bobbin.itests.queues;

import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.TaskQueue;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A program for a small heap. It fills a queue until the heap refuses, a few bytes more being free each time, so that
 * different allocations fail. It then drains the queue on a heap that is still full, and fails if a task is lost or repeated.
 */
public final class FullHeap implements Consumer<String>, Predicate<Runnable> {
    private static final int TASKS = 6000;
    private static final int FIRST_TASKS = 1500;
    private static final int FAILURES = 12;

    private static final Object[][] BALLAST = new Object[1][];

    private final Runnable[] tasks = new Runnable[TASKS];
    private final byte[] stored = new byte[TASKS];
    private final Object[] crumbs = new Object[FAILURES];
    private int size;

    @SuppressWarnings("unchecked")
    public static void main(String[] queues) throws ReflectiveOperationException {
        for (String queue : queues) {
            Class<?> program = new BundleLoader().loadClass(FullHeap.class.getName());
            ((Consumer<String>) program.getConstructor().newInstance()).accept(queue);
            System.out.println(queue + " kept every task");
        }
    }

    @Override
    public void accept(String name) {
        String[] kindAndQueue = name.split(":", -1);
        for (int number = 0; number < TASKS; number++) {
            tasks[number] = task(kindAndQueue[0], number);
        }
        TaskQueue queue = StockQueues.make(kindAndQueue[1], TASKS);
        int next = 0;
        while (next < FIRST_TASKS) {
            offer(queue, next++);
        }
        for (int i = 0; i < FAILURES; i++) {
            crumbs[i] = new byte[24 << (i / 2)];
        }
        int wrong = 0;
        try {
            fillHeap();
            for (int failure = 0; failure < FAILURES; failure++) {
                while (next < TASKS && offer(queue, next)) {
                    next++;
                }
                crumbs[failure] = null;
                if (failure % 4 == 3) {
                    removeSome(queue);
                }
            }
            fillHeap();
            wrong = drain(queue);
        } finally {
            BALLAST[0] = null;
        }
        if (wrong != 0) {
            throw new AssertionError(name + " was wrong about " + wrong + " tasks");
        }
        for (int number = 0; number < TASKS; number++) {
            offer(queue, number);
        }
        if (size != TASKS || drain(queue) != 0) {
            throw new AssertionError(name + " did not work again once there was memory");
        }
    }

    private boolean offer(TaskQueue queue, int number) {
        try {
            if (queue.offer(tasks[number])) {
                stored[number]++;
                size++;
            }
            return true;
        } catch (OutOfMemoryError refused) {
            return false;
        }
    }

    private void removeSome(TaskQueue queue) {
        List<Runnable> removed;
        try {
            removed = queue.remove(this, 20);
        } catch (OutOfMemoryError refused) {
            return;
        }
        for (int i = 0; i < removed.size(); i++) {
            left(removed.get(i));
        }
    }

    @Override
    public boolean test(Runnable task) {
        return numberOf(task) % 3 == 0;
    }

    /** Returns how many answers were wrong. The ballast takes whatever the queue frees, now and then. */
    private int drain(TaskQueue queue) {
        int wrong = 0;
        while (size > 0) {
            wrong += queue.size() == size && !queue.isEmpty() ? 0 : 1;
            Runnable task = queue.poll();
            if (task == null) {
                return size;
            }
            left(task);
            if (size % 1000 == 1 && BALLAST[0] != null) {
                fillHeap();
            }
        }
        for (byte count : stored) {
            wrong += count == 0 ? 0 : 1;
        }
        return wrong + (queue.isEmpty() && queue.size() == 0 && queue.poll() == null ? 0 : 1);
    }

    private void left(Runnable task) {
        stored[numberOf(task)]--;
        size--;
    }

    private static int numberOf(Runnable task) {
        return task.hashCode();
    }

    private static void fillHeap() {
        for (int length = BALLAST[0] == null ? 1 << 16 : 1 << 8; length > 0; length >>= 4) {
            try {
                while (true) {
                    Object[] block = new Object[length];
                    block[0] = BALLAST[0];
                    BALLAST[0] = block;
                }
            } catch (OutOfMemoryError full) {
                // Smaller blocks may still fit.
            }
        }
    }

    private static Runnable task(String kind, int number) {
        return switch (kind) {
            case "plain" -> new Plain(number);
            case "ranked" -> new Ranked(number);
            default -> new Envelope(number % 3 == 0 ? new Plain(number) : new Ranked(number), number);
        };
    }

    @SuppressWarnings("EqualsHashCode")
    private static class Plain implements Runnable {
        private final int number;

        Plain(int number) {
            this.number = number;
        }

        @Override
        public void run() {}

        @Override
        public int hashCode() {
            return number;
        }
    }

    private static final class Ranked extends Plain implements Comparable<Ranked> {
        Ranked(int number) {
            super(number);
        }

        @Override
        public int compareTo(Ranked other) {
            return hashCode() * 7919 % TASKS - other.hashCode() * 7919 % TASKS;
        }
    }

    /** Has one of many priorities and owners. */
    private static final class Envelope extends QueuedTask {
        private final Runnable task;
        private final String owner;

        Envelope(Runnable task, int number) {
            this.task = task;
            this.owner = "owner" + number * 31 % (number % 2 == 0 ? 5 : 2000);
        }

        @Override
        public void run() {}

        @Override
        protected int priority() {
            return owner.hashCode();
        }

        @Override
        protected String owner() {
            return owner;
        }

        @Override
        protected Object userObject() {
            return task;
        }

        @Override
        public int hashCode() {
            return task.hashCode();
        }
    }
}
