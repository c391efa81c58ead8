package dev.bobbin.testkit;

import static dev.bobbin.testkit.TestTasks.drain;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.Tasks;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * What a pool relies on in a queue that stores tasks, whatever its order. Extend it and implement {@link #newQueue}. A
 * first-in-first-out queue extends {@link FifoQueueContract}, and one that stores nothing {@link HandOffQueueContract}.
 */
@Timeout(value = 150, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
public abstract class TaskQueueContract {
    /** For subclasses. */
    protected TaskQueueContract() {}

    /** Returns a new, empty queue for that many tasks. */
    protected abstract TaskQueue newQueue(int capacity);

    /** Returns a new task. Override it if the queue takes only tasks of its own kind, or to vary what it sorts by. */
    protected Runnable newTask(int number) {
        return TestTasks.named("task-" + number);
    }

    /** Every other task is in an envelope, as a pool's are when they have a future or are being timed. */
    final Runnable task(int number) {
        return number % 2 == 0 ? newTask(number) : enveloped(newTask(number));
    }

    final List<Runnable> fill(TaskQueue queue, int count) {
        List<Runnable> tasks = new ArrayList<>();
        for (int number = 0; number < count; number++) {
            tasks.add(task(number));
            assertTrue(queue.offer(tasks.get(number)), "refused a task while it held only " + number);
        }
        return tasks;
    }

    @Test
    void startsEmpty() {
        TaskQueue queue = newQueue(4);
        assertHolds(List.of(), queue);
        assertNull(queue.evict(task(0), any -> true));
        assertFalse(queue.storesNothing());
    }

    @Test
    void givesBackEachTaskOnceAsTheObjectThatWasOffered() {
        TaskQueue queue = newQueue(5000);
        assertHolds(fill(queue, 5000), queue);
    }

    @Test
    void holdsExactlyItsCapacityEveryTimeItFills() {
        for (int capacity : new int[] {1, 2, 3, 7, 16, 17, 100}) {
            TaskQueue queue = newQueue(capacity);
            for (int round = 0; round < 20; round++) {
                List<Runnable> tasks = fill(queue, capacity);
                assertFalse(queue.offer(task(capacity)), "took more than its capacity of " + capacity);
                assertHolds(tasks, queue);
            }
        }
    }

    @Test
    void statesItsTrueCapacityOrNone() {
        assertTrue(List.of(7, -1).contains(newQueue(7).capacity()), "capacity");
    }

    @Test
    void showsItsFirstTasksAndKeepsThem() {
        TaskQueue queue = newQueue(50);
        List<Runnable> tasks = fill(queue, 50);
        assertEquals(List.of(), queue.snapshot(0));
        assertSameTasks(queue.snapshot().subList(0, 20), queue.snapshot(20));
        assertHolds(tasks, queue);
    }

    @Test
    void countsEachOfferOfOneObject() {
        TaskQueue queue = newQueue(4);
        Runnable task = task(0);
        Runnable wrapped = enveloped(task);
        List.of(task, wrapped, task, task).forEach(queue::offer);
        assertSameTasks(List.of(task), queue.remove(candidate -> candidate == task, 1));
        assertHolds(List.of(task, wrapped, task), queue);
    }

    @Test
    void removesWhatTheFilterAcceptsAndShowsItEachTaskOnce() {
        TaskQueue queue = newQueue(10);
        List<Runnable> tasks = fill(queue, 10);
        List<Runnable> shown = new ArrayList<>();
        List<Runnable> removed = queue.remove(task -> shown.add(task) && indexOf(task, tasks) >= 6, Integer.MAX_VALUE);
        assertSameTasks(tasks, shown);
        assertSameTasks(tasks.subList(6, 10), removed);
        assertHolds(tasks.subList(0, 6), queue);
    }

    @Test
    void stopsRemovingAtTheLimit() {
        TaskQueue queue = newQueue(5);
        fill(queue, 5);
        assertEquals(List.of(), queue.remove(any -> true, 0));
        assertEquals(2, queue.remove(any -> true, 2).size());
        assertEquals(3, drain(queue).size());
    }

    @Test
    void keepsEveryTaskWhenTheFilterThrows() {
        TaskQueue queue = newQueue(5);
        List<Runnable> tasks = fill(queue, 5);
        AtomicInteger calls = new AtomicInteger();
        assertThrows(ArithmeticException.class, () -> queue.remove(any -> 1 / (3 - calls.incrementAndGet()) >= 0, 5));
        assertHolds(tasks, queue);
    }

    @Test
    void evictsOnlyWhatMayBeEvictedAndThenHasRoom() {
        TaskQueue queue = newQueue(3);
        List<Runnable> tasks = fill(queue, 3);
        Runnable newcomer = task(3);
        assertNull(queue.evict(newcomer, any -> false));
        Runnable victim = queue.evict(newcomer, task -> task == tasks.get(1));
        if (victim != null) {
            assertSame(tasks.set(1, newcomer), victim);
            assertTrue(queue.offer(newcomer), "an eviction made no room");
        }
        assertHolds(tasks, queue);
    }

    @Test
    void agreesWithALedgerThroughARandomSequenceOfCalls() {
        int capacity = 37;
        TaskQueue queue = newQueue(capacity);
        List<Runnable> ledger = new ArrayList<>();
        Random random = new Random(1);
        for (int step = 0; step < 20_000; step++) {
            boolean filling = step / 500 % 2 == 0;
            int choice = random.nextInt(20);
            if (choice < (filling ? 14 : 6)) {
                Runnable task = task(step);
                assertEquals(ledger.size() < capacity, queue.offer(task), "offer at size " + ledger.size());
                if (ledger.size() < capacity) {
                    ledger.add(task);
                }
            } else if (choice == 19) {
                queue.remove(any -> random.nextInt(5) == 0, random.nextInt(4)).forEach(task -> strike(task, ledger));
            } else if (ledger.isEmpty()) {
                assertNull(queue.poll());
            } else {
                Runnable task = queue.poll();
                assertNotNull(task, "poll returned null while the queue held " + ledger.size());
                strike(task, ledger);
            }
            assertEquals(ledger.size(), queue.size(), "size");
        }
        assertHolds(ledger, queue);
    }

    @Test
    void letsGoOfTasksThatHaveLeft() {
        TaskQueue queue = newQueue(8);
        List<WeakReference<Runnable>> tasks =
                fill(queue, 8).stream().map(WeakReference::new).toList();
        queue.remove(any -> true, 3);
        drain(queue);
        for (int attempt = 0; attempt < 20 && !tasks.stream().allMatch(task -> task.refersTo(null)); attempt++) {
            System.gc();
        }
        tasks.forEach(task -> assertNull(task.get(), "still referenced after it left the queue"));
        assertTrue(queue.isEmpty(), "isEmpty");
    }

    @Test
    void losesAndRepeatsNothingAmongManyThreads() throws InterruptedException {
        QueueRaces.everyTaskLeavesOnce(newQueue(61), this::task);
    }

    @Test
    void neverLooksEmptyOrFullToAThreadThatKnowsBetter() throws InterruptedException {
        QueueRaces.nothingIsHidden(newQueue(QueueRaces.THREADS), this::task);
    }

    private static Runnable enveloped(Runnable task) {
        return TestTasks.envelope(Tasks.userObject(task), Tasks.priority(task), Tasks.owner(task));
    }

    private static void assertHolds(List<Runnable> expected, TaskQueue queue) {
        assertEquals(expected.size(), queue.size(), "size");
        assertEquals(expected.isEmpty(), queue.isEmpty(), "isEmpty");
        assertSameTasks(expected, queue.snapshot());
        assertSameTasks(expected, drain(queue));
        assertTrue(queue.isEmpty(), "poll returned null from a queue that is not empty");
    }

    private static void assertSameTasks(Collection<Runnable> expected, Collection<Runnable> actual) {
        IdentityHashMap<Runnable, Integer> surplus = new IdentityHashMap<>();
        actual.forEach(task -> surplus.merge(task, 1, Integer::sum));
        expected.forEach(task -> surplus.merge(task, -1, Integer::sum));
        surplus.forEach((task, count) -> assertEquals(0, count, task + (count < 0 ? " is missing" : " is extra")));
    }

    private static void strike(Runnable task, List<Runnable> ledger) {
        int index = indexOf(task, ledger);
        assertTrue(index >= 0, task + " came out, but was not in the queue");
        ledger.remove(index);
    }

    private static int indexOf(Runnable task, List<Runnable> tasks) {
        int index = tasks.size() - 1;
        while (index >= 0 && tasks.get(index) != task) {
            index--;
        }
        return index;
    }
}
