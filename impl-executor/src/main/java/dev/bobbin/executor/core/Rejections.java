package dev.bobbin.executor.core;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Account;
import dev.bobbin.executor.task.Drops;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts a task that does not fit before the policy, and checks that the policy did what it answered. */
public final class Rejections {
    /** A policy may submit again, but one that keeps coming back to itself would end in a stack overflow. */
    private static final int DEEPEST_NESTING = 8;

    /** How deep a thread is in policies, and in keyed tasks that it runs for them. An array keeps no class loader alive. */
    private static final ThreadLocal<int @Nullable []> NESTING = new ThreadLocal<>();

    private static final int IN_POLICY = 0;
    private static final int IN_KEYED_TASK = 1;

    private final PoolState state;
    private final Admission admission;
    private final RoomWait roomWait;
    private final Evictions evictions;
    private final RefusalReasons reasons;
    private final WaitingTasks waiting;
    private final Plugins plugins;
    private final Listeners listeners;
    private final Statistics statistics;

    public Rejections(
            PoolState state,
            Admission admission,
            RoomWait roomWait,
            Evictions evictions,
            RefusalReasons reasons,
            WaitingTasks waiting,
            Plugins plugins,
            Listeners listeners,
            Statistics statistics) {
        this.state = state;
        this.admission = admission;
        this.roomWait = roomWait;
        this.evictions = evictions;
        this.reasons = reasons;
        this.waiting = waiting;
        this.plugins = plugins;
        this.listeners = listeners;
        this.statistics = statistics;
    }

    /** Lets the policy deal with a task that met {@code obstacle}. Throws a refusal, or what the task threw here. */
    public void reject(Runnable task, Verdict obstacle) {
        Account lease = Envelope.accountOf(task);
        if (statistics.largestQueue() < state.settings().capacity && obstacle != Verdict.OWNER_FULL) {
            statistics.noteQueueSize(waiting.count());
        }
        PolicyCall call = new PolicyCall(task, obstacle);
        Outcome outcome = call.ask();
        statistics.countRejection(outcome);
        if (lease != null) {
            lease.taskRejected();
        }
        if (outcome == Outcome.DROPPED) {
            waiting.cancel(task);
        } else if (call.done != Outcome.QUEUED) {
            Envelope.release(task);
        }
        listeners.rejected(task, outcome);
        if (call.thrown != null) {
            throw Envelope.<RuntimeException>rethrow(call.thrown);
        }
    }

    /** Admits a task without asking the policy, waiting until the deadline for room. */
    public boolean offer(Runnable task, Verdict obstacle, long deadline) throws InterruptedException {
        RoomWait.Result result = roomWait.await(task, obstacle, deadline, null, false);
        if (result == RoomWait.Result.INTERRUPTED) {
            Thread.interrupted();
            throw new InterruptedException();
        }
        return result == RoomWait.Result.ACCEPTED;
    }

    private static int[] nesting() {
        int[] depths = NESTING.get();
        if (depths == null) {
            depths = new int[2];
            NESTING.set(depths);
        }
        return depths;
    }

    /** One task's time before the policy. */
    private final class PolicyCall implements Rejection, Predicate<Runnable> {
        private final Runnable task;
        private final int[] nesting = nesting();
        private Verdict obstacle;
        private Settings settings = state.settings();

        /** What one of the actions has done with the task. That stands, whatever the policy then says or throws. */
        private @Nullable Outcome done;

        /** What the submitter gets: a refusal, or the failure of a task that it ran itself. */
        private @Nullable Throwable thrown;

        private boolean sawEvictable;
        private boolean sawProtected;
        private boolean givenOut;
        private boolean policyReplaced;

        /** Why the policy's last action came to nothing. */
        private String detail = "";

        PolicyCall(Runnable task, Verdict obstacle) {
            this.task = task;
            this.obstacle = obstacle;
        }

        Outcome ask() {
            if (nesting[IN_POLICY] >= DEEPEST_NESTING) {
                return refuse(settings.describe(PartKind.POLICY) + " keeps submitting it again", null);
            }
            nesting[IN_POLICY]++;
            try {
                Outcome answer = settings.policy.reject(this);
                while (policyReplaced && done == null && answer == Outcome.REFUSED) {
                    policyReplaced = false;
                    settings = state.settings();
                    answer = tryAdmit(false) ? Outcome.QUEUED : settings.policy.reject(this);
                }
                return done != null ? done : check(answer);
            } catch (RejectedExecutionException | OutOfMemoryError notThePolicysFault) {
                thrown = done != null ? thrown : notThePolicysFault;
                return done != null ? done : Outcome.REFUSED;
            } catch (Throwable fault) {
                String reason = listeners.partFailed(PartKind.POLICY, settings, fault);
                return done != null ? done : refuse(reason, fault);
            } finally {
                nesting[IN_POLICY]--;
            }
        }

        private Outcome check(@Nullable Outcome answer) {
            if (answer == Outcome.DROPPED && !Drops.mayDiscard(task)) {
                return refuse(
                        reasons.of(task, obstacle) + ", and dropping this task would leave its waiter hanging", null);
            }
            if (answer == Outcome.REFUSED) {
                return refuse(reasons.of(task, obstacle) + detail, null);
            }
            if (answer == null || (answer != Outcome.DROPPED && !givenOut)) {
                String policy = settings.describe(PartKind.POLICY);
                return refuse(policy + " answered " + answer + " but did nothing with it", null);
            }
            return answer;
        }

        private Outcome refuse(String reason, @Nullable Throwable cause) {
            thrown = state.refusal(reason, cause);
            return Outcome.REFUSED;
        }

        private boolean tryAdmit(boolean replacing) {
            Verdict verdict = admission.tryAdmit(task, replacing);
            if (verdict == Verdict.ACCEPTED) {
                done = Outcome.QUEUED;
            } else {
                obstacle = verdict;
            }
            return verdict == Verdict.ACCEPTED;
        }

        @Override
        public String poolName() {
            return state.name();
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
            return Tasks.key(task);
        }

        @Override
        public Runnable task() {
            if (key() != null) {
                throw state.refusal(reasons.of(task, obstacle) + ", and a task with a key cannot run elsewhere", null);
            }
            givenOut = true;
            boolean carriesMore =
                    task instanceof Envelope envelope && (envelope.terms().context != null || !owner().isEmpty());
            return carriesMore ? task : Envelope.visible(task);
        }

        @Override
        public Outcome runHere() {
            if (done != null) {
                return done;
            }
            Gate gate = key() == null ? null : plugins.gate();
            if (gate == null || gate.tryTakeTurn((Envelope) task)) {
                return run(gate == null ? 0 : 1);
            }
            // A thread that the key's earlier tasks may be waiting for must not wait for them.
            if (nesting[IN_KEYED_TASK] > 0 || ((Envelope) task).terms().host.isWorkerThread()) {
                detail = ", and it cannot overtake the earlier tasks of its key";
                return Outcome.REFUSED;
            }
            return await(Clock.NEVER, true);
        }

        private Outcome run(int keyed) {
            Object body = userObject();
            Envelope envelope = task instanceof Envelope own ? own : null;
            int policies = nesting[IN_POLICY];
            done = Outcome.RAN;
            nesting[IN_POLICY] = 0;
            nesting[IN_KEYED_TASK] += keyed;
            try {
                Throwable failure = envelope != null ? envelope.perform(null) : Envelope.attempt(task);
                if (failure != null) {
                    statistics.recordFailure(body, envelope == null ? null : envelope.terms(), failure);
                    thrown = envelope != null && envelope.keepsFailure() ? null : failure;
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
                admission.requireOpen(task);
                sawEvictable = false;
                sawProtected = false;
                boolean evicted = evictions.evictFor(task, obstacle, this);
                if (!tryAdmit(evicted) && !evicted) {
                    detail = ", and no waiting task can be dropped without leaving its waiter hanging";
                    return sawProtected && !sawEvictable ? Outcome.REFUSED : Outcome.DROPPED;
                }
            }
            return done;
        }

        /** Whether a waiting task may be evicted. */
        @Override
        public boolean test(Runnable candidate) {
            boolean allowed = Drops.mayDiscard(candidate);
            sawEvictable |= allowed;
            sawProtected |= !allowed;
            return allowed;
        }

        @Override
        public Outcome awaitRoom(Duration timeout) {
            Outcome outcome = done != null ? done : await(Clock.in(Clock.nanos(timeout)), false);
            if (outcome == Outcome.REFUSED && !policyReplaced) {
                detail = ", and no room came within " + timeout.toMillis() + " ms";
            }
            return outcome;
        }

        private Outcome await(long deadline, boolean orTurn) {
            RoomWait.Result result = roomWait.await(task, obstacle, deadline, settings.policy, orTurn);
            if (result == RoomWait.Result.ACCEPTED) {
                done = Outcome.QUEUED;
                return Outcome.QUEUED;
            }
            if (result == RoomWait.Result.INTERRUPTED) {
                throw state.refusal("the submitter was interrupted", new InterruptedException());
            }
            policyReplaced = result == RoomWait.Result.POLICY_REPLACED;
            return result == RoomWait.Result.HAS_TURN ? run(1) : Outcome.REFUSED;
        }
    }
}
