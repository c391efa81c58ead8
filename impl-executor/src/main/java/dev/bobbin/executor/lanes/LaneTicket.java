package dev.bobbin.executor.lanes;

import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Ticket;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.jspecify.annotations.Nullable;

/** One task's lanes, and how far through them it is. A task needs its key's turn first, and then its owner's consent. */
final class LaneTicket implements Ticket, Comparable<LaneTicket> {
    private static final AtomicIntegerFieldUpdater<LaneTicket> RUN =
            AtomicIntegerFieldUpdater.newUpdater(LaneTicket.class, "run");

    private static final int CANNOT_START = 0;
    private static final int MAY_START = 1;
    private static final int STARTED = 2;

    enum Stage {
        /** It has nothing and waits for nothing: it is being submitted, or is a timer that is not due. */
        OUTSIDE,
        HELD_FOR_KEY,
        HELD_FOR_OWNER,
        /** Both lanes have let it in. */
        ADMITTED,
        /** It has its key's turn, and runs on no worker of its own. */
        TURN_ONLY,
        RELEASED
    }

    /** Where a ticket is given back. */
    interface Issuer {
        @Nullable
        Envelope finish(LaneTicket ticket, boolean repeats);

        boolean renew(LaneTicket ticket);

        void giveUp(LaneTicket ticket);

        /** Says that one of an owner's tasks has stopped waiting. */
        void started(Lane owner);
    }

    final Envelope task;
    private final Issuer issuer;

    // Written under the lock of Lanes.
    Stage stage = Stage.OUTSIDE;

    @Nullable
    Lane key;

    @Nullable
    Lane owner;

    boolean queued;

    /** Breaks ties between tasks of one priority. */
    long arrival;

    /** Whether it is in its owner's count of running tasks. A worker and the submitter may both try to put it there. */
    private volatile int run;

    LaneTicket(Envelope task, Issuer issuer) {
        this.task = task;
        this.issuer = issuer;
    }

    /** Returns a task's ticket, which it must have. */
    @SuppressWarnings("NullAway")
    static LaneTicket of(Runnable task) {
        return (LaneTicket) ((Envelope) task).ticket;
    }

    void allowStart() {
        RUN.lazySet(this, MAY_START);
    }

    boolean awaitsStart() {
        return run == MAY_START;
    }

    /** Leaves a task alone whose owner is over a limit that was just lowered; see {@link Lanes#confirm}. */
    @Override
    public void start() {
        Lane lane = owner;
        if (lane != null && awaitsStart() && lane.admitted <= lane.limit && countAsRunning(lane)) {
            issuer.started(lane);
        }
    }

    boolean countAsRunning(Lane lane) {
        boolean first = RUN.compareAndSet(this, MAY_START, STARTED);
        if (first) {
            lane.countStartWithoutLock();
        }
        return first;
    }

    /** Counts as running a task that has only now been admitted, so that nobody else can be trying to. Needs the lock. */
    void startAtOnce(Lane lane) {
        RUN.lazySet(this, STARTED);
        lane.runningUnderLock++;
    }

    /** Takes the task out of its owner's count of running tasks, and keeps it from getting in. */
    void stop(Lane lane) {
        if (run == STARTED || RUN.getAndSet(this, CANNOT_START) == STARTED) {
            RUN.lazySet(this, CANNOT_START);
            lane.runningUnderLock--;
        }
    }

    @Override
    public @Nullable Envelope finish(boolean repeats) {
        return issuer.finish(this, repeats);
    }

    @Override
    public boolean renew() {
        return issuer.renew(this);
    }

    @Override
    public void giveUp() {
        issuer.giveUp(this);
    }

    @Override
    public boolean hasQueued() {
        return queued;
    }

    @Override
    public boolean followsQueuedTask() {
        Lane lane = owner;
        return lane != null && lane.admitted > lane.running() + 1;
    }

    @Override
    public int compareTo(LaneTicket other) {
        int byPriority = Integer.compare(other.task.terms().priority, task.terms().priority);
        return byPriority != 0 ? byPriority : Long.compare(arrival, other.arrival);
    }
}
