package dev.bobbin.itests.queues;

import static dev.bobbin.testkit.TestTasks.envelope;
import static dev.bobbin.testkit.TestTasks.named;

import dev.bobbin.spi.TaskQueue;
import java.util.List;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;

/** The calls that Lincheck makes on a queue. Tasks go by number, so that results can be compared across runs. */
@Param(name = "task", gen = IntGen.class, conf = "0:2")
public abstract class QueueCalls {
    static final int CAPACITY = 2;

    /** Stops short of 16, where the ring wraps and the linked queue's first segment ends. */
    private static final int WARM_UP = 14;

    private static final List<Runnable> TASKS =
            List.of(named("a"), envelope(named("b"), 0, ""), envelope(named("c"), 1, "other"));

    private final TaskQueue queue;

    QueueCalls(TaskQueue queue) {
        this.queue = queue;
        for (int i = 0; i < WARM_UP; i++) {
            queue.offer(TASKS.get(0));
            queue.poll();
        }
    }

    @Operation
    public boolean offer(@Param(name = "task") int task) {
        return queue.offer(TASKS.get(task));
    }

    @Operation
    public int poll() {
        return numberOf(queue.poll());
    }

    @Operation
    public boolean isEmpty() {
        return queue.isEmpty();
    }

    @Operation
    public int size() {
        return queue.size();
    }

    @Operation
    public int removeAllBut(@Param(name = "task") int task) {
        return queue.remove(candidate -> candidate != TASKS.get(task), Integer.MAX_VALUE)
                .size();
    }

    @Operation
    public int evictSparing(@Param(name = "task") int task) {
        return numberOf(queue.evict(TASKS.get(0), candidate -> candidate != TASKS.get(task)));
    }

    private static int numberOf(Runnable task) {
        return task == null ? -1 : TASKS.indexOf(task);
    }
}
