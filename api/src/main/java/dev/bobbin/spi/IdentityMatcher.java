package dev.bobbin.spi;

import java.util.List;
import java.util.Queue;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks given tasks out of a JDK-style queue, in order and by identity: their own {@code equals} could pick others. */
final class IdentityMatcher implements Predicate<Runnable> {
    private final List<Runnable> wanted;
    private int matched;

    IdentityMatcher(List<Runnable> wanted) {
        this.wanted = wanted;
    }

    int matched() {
        return matched;
    }

    @Override
    public boolean test(Runnable task) {
        if (!isNext(task)) {
            return false;
        }
        matched++;
        return true;
    }

    /** Takes out the next wanted task. Unlike {@code removeIf}, this looks no further than that task. */
    @SuppressWarnings("CollectionIncompatibleType") // A collection asks the argument's equals.
    boolean removeOneFrom(Queue<Runnable> queue) {
        boolean removed = queue.remove(this);
        matched += removed ? 1 : 0;
        return removed;
    }

    @Override
    public boolean equals(@Nullable Object task) {
        return isNext(task);
    }

    private boolean isNext(@Nullable Object task) {
        return matched < wanted.size() && task == wanted.get(matched);
    }

    @Override
    public int hashCode() {
        return wanted.get(0).hashCode();
    }
}
