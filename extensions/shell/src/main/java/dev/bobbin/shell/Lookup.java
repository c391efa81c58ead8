package dev.bobbin.shell;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolAdmin.TaskStack;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import java.util.List;
import java.util.Optional;

/** Finds the pools that a command names, and says why if it cannot. */
record Lookup(PoolAdmin admin) {
    private static final int MOST_NAMES = 10;

    /** Returns the report of one pool, or those of all that run. */
    List<PoolReport> reports(Optional<String> onlyPool) {
        return onlyPool.map(name -> List.of(running(name))).orElseGet(admin::pools).stream()
                .filter(pool -> pool.status().isRunning())
                .flatMap(pool -> admin.report(pool.name()).stream())
                .toList();
    }

    /** Returns the stack of one task, or those of the oldest. */
    List<TaskStack> stacks(String pool, Optional<Long> onlyTask) {
        if (onlyTask.isPresent()) {
            return List.of(admin.stack(pool, onlyTask.get())
                    .orElseThrow(() ->
                            new IllegalArgumentException("no task " + onlyTask.get() + " is running in " + pool)));
        }
        return admin.activity(pool).stream()
                .flatMap(activity -> activity.running().stream())
                .limit(TaskViews.MOST_TASKS)
                .flatMap(task -> admin.stack(pool, task.id()).stream())
                .toList();
    }

    PoolInfo running(String name) {
        PoolInfo pool = existing(name);
        if (!pool.status().isRunning()) {
            throw new IllegalArgumentException(
                    "pool '" + name + "' does not run; it is " + pool.status() + ": " + pool.cause());
        }
        return pool;
    }

    PoolInfo existing(String name) {
        return admin.pool(name).orElseThrow(() -> {
            List<String> names =
                    admin.pools().stream().map(PoolInfo::name).distinct().toList();
            return new IllegalArgumentException("no pool is named '" + name + "'; "
                    + (names.isEmpty() || names.size() > MOST_NAMES
                            ? "see pool:list"
                            : "the pools are " + String.join(", ", names)));
        });
    }
}
