package dev.bobbin.executor;

import java.util.List;
import java.util.concurrent.Future;

/**
 * Lets cancelled futures make room in a full queue, without a search of the queue for every rejection. The pool's own
 * futures say when they are cancelled. Other futures cannot, so the queue is searched now and then, and more often
 * while it holds any.
 */
final class CancelledTasks {
    private static final int FEWEST_SKIPS = 1024;

    /** Searches for other people's futures take at most one part in this many of a submitter's time. */
    private static final int SEARCH_SHARE = 8;

    private final Engine engine;
    private volatile boolean noted;

    // Races on these only move a search.
    private boolean holdsForeignFutures;
    private long nextSearchAt;
    private int skipsLeft;

    CancelledTasks(Engine engine) {
        this.engine = engine;
    }

    void noteOne() {
        if (!noted) {
            noted = true;
        }
        engine.blocked.signal();
    }

    /** Returns whether it removed anything. */
    boolean makeRoomFor(Runnable newcomer) {
        boolean suspected = holdsForeignFutures || isForeignFuture(newcomer);
        return (noted || (suspected ? Clock.now() >= nextSearchAt : --skipsLeft < 0)) && purge();
    }

    boolean purge() {
        noted = false;
        holdsForeignFutures = false;
        skipsLeft = FEWEST_SKIPS;
        long start = Clock.now();
        List<Runnable> removed =
                engine.dispose(engine.extractQueued(this::inspect, Integer.MAX_VALUE), Envelope::release);
        long end = Clock.now();
        // A short queue is cheap to search, however long the first, cold search took.
        nextSearchAt = skipsLeft < FEWEST_SKIPS + 64 * SEARCH_SHARE ? 0 : end + SEARCH_SHARE * (end - start);
        return !removed.isEmpty();
    }

    private boolean inspect(Runnable task) {
        skipsLeft += SEARCH_SHARE;
        holdsForeignFutures |= isForeignFuture(task);
        return Drops.isCancelled(task);
    }

    private static boolean isForeignFuture(Runnable task) {
        return !(task instanceof TaskFuture) && Envelope.visible(task) instanceof Future && Drops.isAllowed(task);
    }
}
