package dev.bobbin.executor;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Puts a task that does not fit before the policy, and holds the policy to its word. */
final class Rejections {
    /** A policy may submit again, but one that keeps coming back to itself would end in a stack overflow. */
    private static final int DEEPEST_NESTING = 8;

    /** Workers can empty a queue shorter than this before a blocked submitter has woken up, so it spins first. */
    private static final int SHORT_QUEUE = 32;

    /** Per thread: how deep it is in policies, and in tasks that it runs for them. A JDK type, so it pins no loader. */
    private static final ThreadLocal<int[]> NESTING = ThreadLocal.withInitial(() -> new int[2]);

    private static final int IN_POLICY = 0;
    private static final int IN_KEYED_TASK = 1;

    private final Engine engine;

    Rejections(Engine engine) {
        this.engine = engine;
    }

    void reject(Runnable task) {
        LeasedPool lease = Envelope.leaseOf(task);
        Hearing hearing = new Hearing(task);
        Outcome outcome = hearing.hold();
        engine.statistics.rejected(outcome);
        if (lease != null) {
            lease.rejected.increment();
        }
        if (outcome == Outcome.DROPPED) {
            Drops.cancel(task);
        } else if (hearing.done != Outcome.QUEUED) {
            Envelope.release(task);
        }
        engine.hooks.rejected(task, outcome);
        if (hearing.thrown != null) {
            throw Envelope.<RuntimeException>rethrow(hearing.thrown);
        }
    }

    /** One task's time before the policy. */
    private final class Hearing implements Rejection {
        private final Runnable task;
        private final int[] nesting = NESTING.get();
        private Wiring wiring = engine.wiring;

        /** What one of the actions has done with the task. That stands, whatever the policy then says or throws. */
        private @Nullable Outcome done;

        /** What the submitter gets: a refusal, or the failure of a task that it ran itself. */
        private @Nullable Throwable thrown;

        private boolean sawEvictable;
        private boolean sawProtected;
        private boolean givenOut;
        private boolean policyReplaced;
        private String detail = "";

        Hearing(Runnable task) {
            this.task = task;
        }

        Outcome hold() {
            if (nesting[IN_POLICY] >= DEEPEST_NESTING) {
                return refuse(wiring.parts.describe(PartKind.POLICY) + " keeps submitting it again", null);
            }
            nesting[IN_POLICY]++;
            try {
                Outcome answer = wiring.policy.reject(this);
                while (policyReplaced && done == null && answer == Outcome.REFUSED) {
                    policyReplaced = false;
                    wiring = engine.wiring;
                    answer = engine.admission.tryAdmit(task) ? record(Outcome.QUEUED) : wiring.policy.reject(this);
                }
                return done != null ? done : check(answer);
            } catch (RejectedExecutionException refusal) {
                thrown = done != null ? thrown : refusal;
                return done != null ? done : Outcome.REFUSED;
            } catch (Throwable fault) {
                String reason = engine.hooks.partFailed(PartKind.POLICY, wiring, fault);
                return done != null ? done : refuse(reason, fault);
            } finally {
                nesting[IN_POLICY]--;
            }
        }

        private Outcome check(@Nullable Outcome answer) {
            if (answer == Outcome.DROPPED && !Drops.isAllowed(task)) {
                return refuse(full() + ", and dropping this task would leave its waiter hanging", null);
            }
            if (answer == Outcome.REFUSED) {
                return refuse(full() + detail, null);
            }
            if (answer == null || (answer != Outcome.DROPPED && !givenOut)) {
                String policy = wiring.parts.describe(PartKind.POLICY);
                return refuse(policy + " answered " + answer + " but did nothing with it", null);
            }
            return answer;
        }

        private String full() {
            return "its " + engine.workers.count() + " threads are busy and its queue is full (max=" + wiring.max
                    + ", queue.capacity=" + engine.backlog.capacity() + ")";
        }

        private Outcome refuse(String reason, @Nullable Throwable cause) {
            thrown = engine.refusal(reason, cause);
            return Outcome.REFUSED;
        }

        private Outcome record(Outcome outcome) {
            done = outcome;
            return outcome;
        }

        @Override
        public String poolName() {
            return engine.name();
        }

        @Override
        public Object userObject() {
            return Tasks.userObject(task);
        }

        @Override
        public int priority() {
            return Tasks.priority(task);
        }

        @Override
        public String owner() {
            return Tasks.owner(task);
        }

        @Override
        public @Nullable Object key() {
            return task instanceof Envelope envelope ? envelope.terms.key : null;
        }

        @Override
        public Runnable task() {
            if (Envelope.hasKey(task)) {
                throw engine.refusal(full() + ", and a task with a key cannot run elsewhere", null);
            }
            givenOut = true;
            return task instanceof Envelope envelope && envelope.terms.context != null ? task : Envelope.visible(task);
        }

        @Override
        public Outcome runHere() {
            if (done != null) {
                return done;
            }
            boolean keyed = Envelope.hasKey(task);
            if (keyed && !engine.keys.tryTakeTurn((Envelope) task)) {
                // A thread that the key's earlier tasks may be waiting for must not wait for them.
                detail = ", and it cannot overtake the earlier tasks of its key";
                return nesting[IN_KEYED_TASK] > 0 || engine.workers.includesCurrentThread()
                        ? Outcome.REFUSED
                        : await(Clock.NEVER, true);
            }
            return run(keyed ? 1 : 0);
        }

        private Outcome run(int keyed) {
            done = Outcome.RAN;
            Object own = userObject();
            int policies = nesting[IN_POLICY];
            nesting[IN_POLICY] = 0;
            nesting[IN_KEYED_TASK] += keyed;
            try {
                Throwable failure = task instanceof Envelope envelope ? envelope.perform(null) : Envelope.attempt(task);
                if (failure != null) {
                    engine.statistics.failed(own.getClass().getName(), task, failure);
                    thrown = task instanceof TaskFuture ? null : failure;
                }
            } finally {
                nesting[IN_POLICY] = policies;
                nesting[IN_KEYED_TASK] -= keyed;
            }
            return Outcome.RAN;
        }

        @Override
        public Outcome evictAndQueue() {
            while (done == null) {
                engine.admission.requireOpen(task);
                if (engine.keys.overfill()) {
                    // One victim would make no room, and the excess was promised its place.
                    return Outcome.DROPPED;
                }
                sawEvictable = false;
                sawProtected = false;
                Runnable victim = engine.backlog.evict(task, this::isEvictable);
                if (victim != null) {
                    engine.hooks.drop(victim, engine.statistics.evicted);
                }
                if (engine.admission.tryAdmit(task)) {
                    done = Outcome.QUEUED;
                } else if (victim == null && sawProtected && !sawEvictable) {
                    detail = ", and no waiting task can be dropped without leaving its waiter hanging";
                    return Outcome.REFUSED;
                } else if (victim == null) {
                    return Outcome.DROPPED;
                }
            }
            return done;
        }

        private boolean isEvictable(Runnable waiting) {
            boolean allowed = Drops.isAllowed(waiting);
            sawEvictable |= allowed;
            sawProtected |= !allowed;
            return allowed;
        }

        @Override
        public Outcome awaitRoom(Duration timeout) {
            detail = ", and no room came within " + timeout.toMillis() + " ms";
            return done != null ? done : await(Clock.after(Clock.now(), Clock.nanos(timeout)), false);
        }

        private Outcome await(long deadline, boolean orTurn) {
            if (engine.backlog.capacity() < SHORT_QUEUE
                    && engine.blocked.spinFor(() -> engine.admission.tryAdmit(task), deadline - Clock.now())) {
                return record(Outcome.QUEUED);
            }
            boolean needsTurn = orTurn || (Envelope.hasKey(task) && engine.backlog.storesNothing());
            Object group = needsTurn ? this : Tasks.owner(task);
            try {
                for (boolean impatient = false; ; impatient = true) {
                    engine.blocked.enlist(group, impatient);
                    if (engine.admission.tryAdmit(task)) {
                        return record(Outcome.QUEUED);
                    }
                    if (orTurn && engine.keys.tryTakeTurn((Envelope) task)) {
                        break;
                    }
                    if (Thread.currentThread().isInterrupted()) {
                        throw engine.refusal("the submitter was interrupted", new InterruptedException());
                    }
                    policyReplaced = engine.wiring.policy != wiring.policy;
                    long left = deadline - Clock.now();
                    if (policyReplaced || left <= 0) {
                        return Outcome.REFUSED;
                    }
                    engine.blocked.awaitSignal(group, impatient ? left : Math.min(left, BlockedSubmitters.PATIENCE));
                }
            } finally {
                engine.blocked.leave(group);
            }
            return run(1);
        }
    }
}
