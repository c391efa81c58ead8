package dev.bobbin.executor.core;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Lets cancelled futures make room in a full pool, without a search for every rejection. The pool's own futures say when
 * they are cancelled. Other futures cannot, so the pool is searched now and then, and more often while it holds any.
 */
public final class CancelledTasks {
    private static final int FEWEST_SKIPS = 1024;

    /** Searches for other people's futures take at most one part in this many of a submitter's time. */
    private static final int SEARCH_SHARE = 8;

    /** So few tasks are cheap to search, however long the first, cold search took. */
    private static final int SHORT_SEARCH = 64;

    /** Searching for each cancelled task among more than these would make the cost quadratic. */
    private static final int LONGEST_EAGER_SEARCH = 1024;

    private final WaitingTasks waiting;
    private final BlockedSubmitters blocked;
    private final Plugins plugins;
    private volatile boolean noted;

    // Races on these only move a search.
    private boolean holdsForeignFutures;
    private long nextSearchAt;
    private long skipsLeft;

    public CancelledTasks(WaitingTasks waiting, BlockedSubmitters blocked, Plugins plugins) {
        this.waiting = waiting;
        this.blocked = blocked;
        this.plugins = plugins;
    }

    /** Notes that one of the pool's own futures was cancelled while it waited. */
    public void note(Envelope task, boolean removeNow) {
        if (!noted) {
            noted = true;
        }
        blocked.placeFreed();
        Gate gate = plugins.gate();
        if (gate != null && !blocked.isEmpty()) {
            blocked.wake(gate.lineOf(task, true));
        }
        try {
            if (removeNow && waiting.count() <= LONGEST_EAGER_SEARCH) {
                waiting.handBack(waiting.extract(other -> other == task, 1, false));
            }
        } catch (Error noMemoryOrStack) {
            // It goes when its place is needed, or when a worker gets to it.
        }
    }

    /** Returns whether it removed anything. */
    boolean makeRoomFor(Runnable newcomer) {
        boolean suspected = holdsForeignFutures || Drops.isForeignFuture(newcomer);
        return (noted || (suspected ? Clock.now() >= nextSearchAt : --skipsLeft < 0)) && purge();
    }

    /** Returns whether it removed anything. */
    public boolean purge() {
        noted = false;
        long start = Clock.now();
        List<Runnable> tasks = waiting.snapshot(Integer.MAX_VALUE, false);
        // Other people's futures are asked here, under no lock.
        Set<Runnable> cancelled = Collections.newSetFromMap(new IdentityHashMap<>());
        boolean anyForeign = false;
        for (Runnable task : tasks) {
            anyForeign |= Drops.isForeignFuture(task);
            if (Drops.isOwnAndCancelled(task) || Drops.isForeignAndCancelled(task)) {
                cancelled.add(task);
            }
        }
        boolean removed = !cancelled.isEmpty()
                && !waiting.handBack(waiting.extract(cancelled::contains, Integer.MAX_VALUE, false))
                        .isEmpty();
        long end = Clock.now();
        holdsForeignFutures = anyForeign;
        skipsLeft = FEWEST_SKIPS + (long) SEARCH_SHARE * tasks.size();
        nextSearchAt = tasks.size() < SHORT_SEARCH ? 0 : end + SEARCH_SHARE * (end - start);
        return removed;
    }
}
