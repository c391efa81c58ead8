package dev.bobbin.executor.core;

import java.util.List;
import java.util.function.Predicate;

/** A place where accepted tasks wait. The filters that it is given run none of the user's code. */
public interface TaskStore {
    int size();

    /** Adds the first tasks to a list, until that has {@code limit}, and leaves them in place. */
    void copyTo(List<Runnable> tasks, int limit);

    /**
     * Moves the tasks that match to a list, until that has {@code limit}. Each is added before it is let go, so if this
     * throws, the list holds exactly the tasks that were taken out.
     */
    void moveTo(List<Runnable> tasks, Predicate<Runnable> filter, int limit);
}
