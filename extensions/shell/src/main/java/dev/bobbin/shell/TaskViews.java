package dev.bobbin.shell;

import static dev.bobbin.spi.Render.duration;
import static java.util.Comparator.comparing;

import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolAdmin.TaskStack;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.shell.Listings.Blockage;
import java.time.Duration;
import java.util.List;

/** The pages of {@code pool:stuck} and {@code pool:stack}. */
final class TaskViews {
    static final int MOST_TASKS = 20;

    private static final Duration SLOW = Duration.ofSeconds(1);

    private record Slow(PoolReport pool, RunningTask task) {}

    private TaskViews() {}

    static Page blockages(List<Blockage> blockages, List<PoolReport> reports) {
        Page page = new Page();
        for (Blockage blockage : blockages) {
            if (blockage.starved() != null) {
                page.gap().line(blockage.pool() + ": " + blockage.starved());
            }
            for (StuckTask task : blockage.stuck()) {
                TaskStack stack =
                        new TaskStack(task.id(), task.task(), task.thread(), task.age(), task.owner(), task.stack());
                stack(page, blockage.pool(), stack);
            }
        }
        return slowTasks(page.orElse("No task is stuck."), reports);
    }

    static Page stacks(String pool, List<TaskStack> tasks) {
        Page page = new Page();
        tasks.forEach(task -> stack(page, pool, task));
        return page.orElse("No task is running.");
    }

    private static void stack(Page page, String pool, TaskStack task) {
        page.gap()
                .line(pool + ": " + task.task() + (task.owner().isEmpty() ? "" : " of " + task.owner())
                        + " has run for " + duration(task.age()) + " on " + task.thread() + ", as task " + task.id());
        task.frames().forEach(frame -> page.line("    at " + frame));
    }

    /** Tasks can hold every thread for a long time and still be under {@code stuckAfter}. */
    private static Page slowTasks(Page page, List<PoolReport> reports) {
        List<Slow> slow = reports.stream()
                .flatMap(pool -> pool.activity().running().stream()
                        .skip(pool.stuck().size())
                        .filter(task -> task.age().compareTo(SLOW) >= 0)
                        .map(task -> new Slow(pool, task)))
                .sorted(comparing((Slow each) -> each.task().age()).reversed())
                .toList();
        if (slow.isEmpty()) {
            return page;
        }
        return page.gap()
                .line("These are slow, though under stuckAfter. pool:stack NAME ID shows where one is.")
                .table("POOL|>ID|>AGE|>STUCK AFTER|OWNER|TASK", slow, MOST_TASKS, TaskViews::cells);
    }

    private static List<?> cells(Slow slow) {
        RunningTask task = slow.task();
        return List.of(
                slow.pool().info().name(),
                task.id(),
                duration(task.age()),
                slow.pool().info().settings().getOrDefault("stuckAfter", Cells.NONE),
                Cells.orNone(task.owner()),
                task.task());
    }
}
