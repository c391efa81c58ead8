package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.core.Admission;
import dev.bobbin.executor.core.PoolState;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.core.TermsFactory;
import dev.bobbin.executor.core.Verdict;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Envelope;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.executor.task.TimerFuture;
import dev.bobbin.executor.timers.Timers;
import dev.bobbin.spi.TaskQueue;
import java.lang.ref.WeakReference;
import java.util.Objects;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The one way in for tasks and timers, from the pool, its leases and their views. */
final class Intake {
    private final PoolState state;
    private final Admission admission;
    private final TermsFactory termsFactory;
    private final Terms plainTerms;
    private final Features features;

    /** The queue of which the log has said that it ignores priorities. Weak, so that it can go when it is replaced. */
    private final AtomicReference<@Nullable WeakReference<TaskQueue>> warnedOf = new AtomicReference<>();

    Intake(PoolState state, Admission admission, TermsFactory termsFactory, Terms plainTerms, Features features) {
        this.state = state;
        this.admission = admission;
        this.termsFactory = termsFactory;
        this.plainTerms = plainTerms;
        this.features = features;
    }

    PoolState state() {
        return state;
    }

    Terms plainTerms() {
        return plainTerms;
    }

    Terms termsForTask(Terms view) {
        if (view.priority != 0 && !state.settings().ordersByPriority) {
            warnOfIgnoredPriority();
        }
        return termsFactory.forTask(view);
    }

    private void warnOfIgnoredPriority() {
        Settings settings = state.settings();
        WeakReference<TaskQueue> known = warnedOf.get();
        if ((known == null || !known.refersTo(settings.queue))
                && warnedOf.compareAndSet(known, new WeakReference<>(settings.queue))) {
            state.warn(settings.describe(PartKind.QUEUE) + " ignores priorities; queue=priority keeps them", null);
        }
    }

    Terms withKey(Terms view, Object key) {
        features.useLanes();
        return view.withKey(key);
    }

    void execute(Runnable task, Terms view) {
        Runnable stored = wrap(task, view);
        if (stored != task) {
            accept((Envelope) stored);
        } else if (!admission.tryOffer(task)) {
            admitSlowly(task);
        }
    }

    /** Returns the task itself if there is nothing to carry with it. */
    private Runnable wrap(Runnable task, Terms view) {
        // Workers take any envelope for their own, so one that another pool forwarded goes into a second.
        if (task instanceof Envelope forwarded) {
            String owner = forwarded.terms().owner;
            return new Envelope(task, termsForTask(owner.isEmpty() ? view : view.withOwner(owner)));
        }
        Terms terms = termsForTask(view);
        return terms == plainTerms ? task : new Envelope(task, terms);
    }

    /** Accepts a task, lets the policy deal with it, or throws. */
    void accept(Envelope task) {
        accept(task, 0);
    }

    /** Takes the time only for a timer, and 0 for any other task. */
    private void accept(Envelope task, long now) {
        try {
            task.enterAccount();
            if (now != 0) {
                features.timers().schedule((TimerFuture<?>) task, now);
            } else if (state.needsGate(task.terms()) || !admission.tryOffer(task)) {
                admitSlowly(task);
            }
        } catch (Throwable refusal) {
            Envelope.release(task);
            throw refusal;
        }
    }

    private void admitSlowly(Runnable task) {
        Verdict verdict = admission.tryAdmit(task, false);
        if (verdict != Verdict.ACCEPTED) {
            features.rejections().reject(task, verdict);
        }
    }

    /** Admits a task without asking the policy, and returns false if no room came in time. */
    boolean offer(Runnable task, long timeout) throws InterruptedException {
        Runnable stored = wrap(task, plainTerms);
        boolean accepted = false;
        try {
            Verdict verdict = admission.tryAdmit(stored, false);
            accepted = verdict == Verdict.ACCEPTED
                    || (timeout > 0 && features.rejections().offer(stored, verdict, Clock.in(timeout)));
            return accepted;
        } finally {
            if (!accepted) {
                Envelope.release(stored);
            }
        }
    }

    <V extends @Nullable Object> ScheduledFuture<V> schedule(
            Object task, @Nullable Object result, Terms view, long delay, long period) {
        Objects.requireNonNull(task, "task");
        Terms terms = termsFactory.forTimer(view);
        Timers timers = features.timers();
        long now = Clock.now();
        TimerFuture<V> timer = new TimerFuture<>(task, result, terms, timers, Clock.after(now, delay), period);
        accept(timer, now);
        return timer;
    }
}
