package dev.bobbin.executor.core;

import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.sync.Spinner;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.RejectionPolicy;
import org.jspecify.annotations.Nullable;

/** Makes a submitter wait until the pool takes its task. */
public final class RoomWait {
    /**
     * Workers can empty a queue shorter than this before a blocked submitter has woken up, so it spins first. That saves
     * about a quarter of the time on a queue of 4.
     */
    private static final int SHORT_QUEUE = 32;

    /** A plug-in's queue may keep a freed place for some tasks only, and the wrong submitter is then woken for it. */
    private static final long LONGEST_PARK = Clock.SECOND;

    private final PoolState state;
    private final Admission admission;
    private final Capacity capacity;
    private final BlockedSubmitters blocked;
    private final Plugins plugins;
    private final Spinner spinner = new Spinner(20 * Clock.MICROSECOND, 20 * Clock.MICROSECOND);

    /** How a wait ended. */
    public enum Result {
        ACCEPTED,
        /** The task has its key's turn, and the submitter may run it. */
        HAS_TURN,
        TIMED_OUT,
        INTERRUPTED,
        POLICY_REPLACED
    }

    public RoomWait(
            PoolState state, Admission admission, Capacity capacity, BlockedSubmitters blocked, Plugins plugins) {
        this.state = state;
        this.admission = admission;
        this.capacity = capacity;
        this.blocked = blocked;
        this.plugins = plugins;
    }

    /**
     * Waits for a task that has just met {@code obstacle}. An interrupt stays set.
     *
     * @param policy the policy that asked for the wait, if one did
     * @param orTurn whether the turn of the task's key will do
     */
    public Result await(
            Runnable task, Verdict obstacle, long deadline, @Nullable RejectionPolicy policy, boolean orTurn) {
        if (state.settings().capacity < SHORT_QUEUE
                && blocked.isEmpty()
                && spinner.spinFor(() -> admission.tryAdmit(task, false) == Verdict.ACCEPTED, deadline - Clock.now())) {
            return Result.ACCEPTED;
        }
        for (Verdict waitingFor = obstacle, met; ; waitingFor = met) {
            BlockedSubmitters.Waiter waiter = join(task, waitingFor, orTurn);
            boolean passOn = true;
            try {
                // Room that was made before this thread joined woke nobody.
                met = admission.tryAdmit(task, false);
                if (met == waitingFor) {
                    Result result = reasonToStop(task, deadline, policy, orTurn);
                    if (result != null) {
                        return result;
                    }
                    waiter.await(Math.min(deadline, Clock.in(LONGEST_PARK)));
                    met = admission.tryAdmit(task, false);
                    passOn = met != waitingFor && (met != Verdict.ACCEPTED || mayHelpAnother());
                }
                if (met == Verdict.ACCEPTED) {
                    return Result.ACCEPTED;
                }
            } finally {
                blocked.leave(waiter, passOn);
            }
        }
    }

    private BlockedSubmitters.Waiter join(Runnable task, Verdict obstacle, boolean orTurn) {
        Gate gate = plugins.gate();
        if (gate == null || !(task instanceof Envelope envelope)) {
            return blocked.join(obstacle, null, null);
        }
        boolean onKey = orTurn || obstacle == Verdict.NO_PLACE_TO_WAIT || obstacle == Verdict.BEHIND_OVERDUE;
        // A queue that shares threads keeps a place for the owner whose task has just left it.
        boolean onOwner = obstacle != Verdict.POOL_FULL || state.settings().sharesThreads;
        return blocked.join(
                obstacle, onKey ? gate.lineOf(envelope, false) : null, onOwner ? gate.lineOf(envelope, true) : null);
    }

    private @Nullable Result reasonToStop(
            Runnable task, long deadline, @Nullable RejectionPolicy policy, boolean orTurn) {
        Gate gate = plugins.gate();
        if (orTurn && gate != null && gate.tryTakeTurn((Envelope) task)) {
            return Result.HAS_TURN;
        }
        if (Thread.currentThread().isInterrupted()) {
            return Result.INTERRUPTED;
        }
        if (policy != null && state.settings().policy != policy) {
            return Result.POLICY_REPLACED;
        }
        return Clock.now() >= deadline ? Result.TIMED_OUT : null;
    }

    /** The task has been accepted, so this must not throw. */
    private boolean mayHelpAnother() {
        try {
            return !blocked.isEmpty() && (state.usesLanes() || capacity.mayHaveRoom());
        } catch (OutOfMemoryError unknown) {
            return true;
        }
    }
}
