package dev.bobbin.executor.task;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.spi.ShortLock;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * The stages that grow from one {@code submitCompletable}. It sends their asynchronous steps to the view that the first
 * task came through, and knows which of them have not started, for a worker that waits for a stage.
 */
final class Pipeline extends ShortLock implements Executor {
    final TaskHost host;
    private final TaskSink stages;

    @GuardedBy("this")
    private final ArrayDeque<TaskFuture<?>> tasks = new ArrayDeque<>(2);

    /** The stages of other pipelines that some stage of this one waits for. */
    @GuardedBy("this")
    private @Nullable ArrayDeque<Stage<?>> needed;

    Pipeline(TaskHost host, TaskSink stages) {
        this.host = host;
        this.stages = stages;
    }

    @Override
    public void execute(Runnable step) {
        TaskFuture<?> task = new TaskFuture<>(step, null, stages.termsForTask());
        add(task);
        try {
            stages.accept(task);
        } catch (RuntimeException | Error refusal) {
            task.abandon();
            throw refusal;
        }
        host.awaitedTaskAdded();
    }

    void add(TaskFuture<?> task) {
        lock();
        try {
            while (!tasks.isEmpty() && !tasks.getFirst().isUnstarted()) {
                tasks.removeFirst();
            }
            tasks.add(task);
        } finally {
            unlock();
        }
    }

    /** Notes that a stage of this pipeline waits for another future, and returns that. */
    <F extends CompletionStage<?>> F dependOn(F future) {
        if (future instanceof Stage<?> stage
                && stage.pipeline != this
                && stage.pipeline.host == host
                && !stage.isDone()) {
            lock();
            try {
                if (needed == null) {
                    needed = new ArrayDeque<>(2);
                }
                while (!needed.isEmpty() && needed.getFirst().isDone()) {
                    needed.removeFirst();
                }
                needed.add(stage);
            } finally {
                unlock();
            }
            host.awaitedTaskAdded();
        }
        return future;
    }

    /** Returns the tasks that have not started: its own, and then those of the pipelines that it depends on. */
    List<Envelope> unstartedTasks() {
        List<Envelope> unstarted = new ArrayList<>();
        Set<Pipeline> seen = new HashSet<>();
        ArrayDeque<Pipeline> toVisit = new ArrayDeque<>(List.of(this));
        for (Pipeline next; (next = toVisit.poll()) != null; ) {
            if (seen.add(next)) {
                next.collect(unstarted, toVisit);
            }
        }
        return unstarted;
    }

    private void collect(List<Envelope> unstarted, Collection<Pipeline> dependencies) {
        lock();
        try {
            tasks.stream().filter(TaskFuture::isUnstarted).forEach(unstarted::add);
            if (needed != null) {
                needed.stream().filter(stage -> !stage.isDone()).forEach(stage -> dependencies.add(stage.pipeline));
            }
        } finally {
            unlock();
        }
    }
}
