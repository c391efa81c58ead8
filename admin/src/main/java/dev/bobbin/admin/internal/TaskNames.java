package dev.bobbin.admin.internal;

import static java.util.stream.Collectors.toSet;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity.RunningTask;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Names a running task by the code that it runs, where its class is a lambda or a library's wrapper. That takes its stack,
 * and reading one pauses the JVM for a moment, so each run's is read once, and a short run's never.
 */
final class TaskNames {
    private static final Duration LEAST_AGE = Duration.ofMillis(100);
    private static final String ENGINE = "dev.bobbin.executor.";

    /** The packages whose classes carry other people's work. */
    private static final List<String> WRAPPERS = List.of(
            "java.",
            "javax.",
            "jakarta.",
            "jdk.",
            "sun.",
            "com.sun.",
            "kotlin.",
            "kotlinx.",
            "scala.",
            ENGINE,
            "dev.bobbin.spi.",
            "dev.bobbin.context.",
            "dev.bobbin.jdk.",
            "dev.bobbin.spring.",
            "com.google.common.",
            "io.micrometer.",
            "io.opentelemetry.",
            "org.apache.catalina.",
            "org.apache.coyote.",
            "org.apache.tomcat.",
            "org.springframework.",
            "reactor.");

    private final Map<Long, String> byRun = new ConcurrentHashMap<>();

    /** Returns these tasks of a pool under their best names. They must be oldest first. */
    List<RunningTask> name(List<RunningTask> tasks, ManagedPool pool) {
        Map<Long, String> read = new HashMap<>();
        for (RunningTask task : tasks) {
            boolean slow = task.age().compareTo(LEAST_AGE) >= 0
                    || task.age().compareTo(pool.config().stuckAfter()) >= 0;
            if (slow
                    && read.size() < Diagnosis.MOST_STACKS
                    && saysNothing(task.task())
                    && !byRun.containsKey(task.id())) {
                read.put(task.id(), nameOf(task, task.thread().getStackTrace()));
            }
        }
        if (!read.isEmpty()) {
            // The stack of a run that has ended may have been that of the worker's next.
            Set<Long> stillRunning = idsOfRuns(pool);
            read.keySet().retainAll(stillRunning);
            byRun.keySet().retainAll(stillRunning);
            byRun.putAll(read);
        }
        return tasks.stream()
                .map(task -> new RunningTask(
                        task.id(),
                        byRun.getOrDefault(task.id(), task.task()),
                        task.thread(),
                        task.age(),
                        task.owner(),
                        task.awaitsQueuedTask()))
                .toList();
    }

    /** Returns the task's class, or if that says nothing, the outermost frame of the user's that the engine led to. */
    static String nameOf(RunningTask task, StackTraceElement[] stack) {
        boolean inTask = false;
        for (int i = stack.length - 1; i >= 0 && saysNothing(task.task()); i--) {
            StackTraceElement frame = stack[i];
            inTask |= frame.getClassName().startsWith(ENGINE);
            if (inTask && !saysNothing(frame.getClassName())) {
                // A new element leaves out the class loader and the module.
                return new StackTraceElement(
                                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber())
                        .toString();
            }
        }
        return task.task();
    }

    private static Set<Long> idsOfRuns(ManagedPool pool) {
        return pool.activity().running().stream().map(RunningTask::id).collect(toSet());
    }

    /** Lambdas and generated proxies have {@code $$} in their names. */
    private static boolean saysNothing(String className) {
        return className.contains("$$") || WRAPPERS.stream().anyMatch(className::startsWith);
    }
}
