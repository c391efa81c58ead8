package dev.bobbin.admin.internal;

import static dev.bobbin.admin.internal.Events.tasks;
import static java.util.stream.Collectors.joining;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolAdmin.Action;
import dev.bobbin.api.PoolAdmin.TaskStack;
import dev.bobbin.spi.Render;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What an operator can do to a pool's tasks, and the words for what came of it. */
record TaskActions(ManagedPool pool) {
    private static final int MOST_OWNERS = 5;

    Optional<TaskStack> stack(long id) {
        return find(id).flatMap(task -> {
            StackTraceElement[] stack = task.thread().getStackTrace();
            List<String> frames =
                    Arrays.stream(stack).map(StackTraceElement::toString).toList();
            // If the run has ended meanwhile, the stack may be that of the worker's next.
            return find(id).map(still -> new TaskStack(
                    id, TaskNames.nameOf(task, stack), task.thread().getName(), still.age(), task.owner(), frames));
        });
    }

    Action interrupt(long id) {
        Optional<TaskStack> found = stack(id);
        if (found.isEmpty() || pool.interrupt(running -> running.id() == id) == 0) {
            return action(0, "No task " + id + " is running in " + pool.name() + ", so none was interrupted.");
        }
        TaskStack task = found.get();
        return action(
                1,
                "Interrupted task " + id + (task.owner().isEmpty() ? "" : " of " + task.owner()) + " in " + pool.name()
                        + ", after " + Render.duration(task.age()) + ": " + task.task() + ".");
    }

    Action interruptOwner(String owner) {
        int hit = pool.interrupt(running -> running.owner().equals(owner));
        return hit == 0
                ? action(
                        0,
                        "No task of " + owner + " is running in " + pool.name() + ", so none was interrupted."
                                + owners())
                : action(hit, "Interrupted " + tasks(hit) + " of " + owner + " in " + pool.name() + ".");
    }

    Action cancelWaiting(String owner) {
        int cancelled = pool.cancelWaiting(owner);
        int left = pool.activity().owners().stream()
                .filter(load -> load.owner().equals(owner))
                .mapToInt(OwnerLoad::waiting)
                .sum();
        String done = "Cancelled " + cancelled + " waiting " + (cancelled == 1 ? "future" : "futures") + " of " + owner
                + " in " + pool.name() + ".";
        if (left > 0) {
            return action(
                    cancelled,
                    done + " Still waiting: " + tasks(left)
                            + ". A task from execute or supplyAsync cannot be cancelled.");
        }
        return action(cancelled, cancelled == 0 ? done + owners() : done);
    }

    private Optional<RunningTask> find(long id) {
        return pool.activity().running().stream()
                .filter(task -> task.id() == id)
                .findAny();
    }

    /** Helps someone who has mistyped a name. */
    private String owners() {
        String owners = pool.activity().owners().stream()
                .map(OwnerLoad::owner)
                .filter(owner -> !owner.isEmpty())
                .limit(MOST_OWNERS)
                .collect(joining(", "));
        return owners.isEmpty() ? "" : " Its largest owners are: " + owners + ".";
    }

    private static Action action(int tasks, String message) {
        return new Action(tasks, Render.plain(message));
    }
}
