package dev.bobbin.runtime;

import static java.util.stream.Collectors.joining;

import dev.bobbin.spi.QueuedTask;
import dev.bobbin.spi.Tasks;
import java.util.Collection;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;

/** Puts other bundles' objects into words, which can be kept without keeping a class loader. */
public final class Describe {
    private static final int CLASSES_SHOWN = 5;

    private Describe() {}

    /** Returns a bundle's symbolic name, or its number if it has none. */
    public static String name(Bundle bundle) {
        String name = bundle.getSymbolicName();
        return name == null ? "#" + bundle.getBundleId() : name;
    }

    /** Returns a bundle's name and version. A service that has just left has no bundle. */
    static String bundle(@Nullable Bundle bundle) {
        return bundle == null ? "(departed)" : name(bundle) + " " + bundle.getVersion();
    }

    /** Returns a refusal's own words, and the class and message of anything else. */
    static String failure(Throwable failure) {
        String message = failure.getMessage();
        return failure instanceof IllegalArgumentException && message != null && !message.isBlank()
                ? message
                : failure.toString();
    }

    /** Returns "1 task", "2 tasks" and so on. */
    static String count(int tasks) {
        return tasks + (tasks == 1 ? " task" : " tasks");
    }

    /** Returns the first few classes of these tasks, in brackets. */
    static String classes(Collection<Runnable> tasks) {
        return tasks.stream()
                .map(Tasks::userObject)
                // A cancelled future has let go of its task, and only its text still names it.
                .map(task -> task instanceof QueuedTask
                        ? task.toString()
                        : task.getClass().getName())
                .distinct()
                .limit(CLASSES_SHOWN)
                .collect(joining(", ", "(", ")"));
    }
}
