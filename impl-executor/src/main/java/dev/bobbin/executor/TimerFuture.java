package dev.bobbin.executor;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task that is due at a time, and perhaps again after that. */
final class TimerFuture<V extends @Nullable Object> extends TaskFuture<V> implements RunnableScheduledFuture<V> {
    private static final VarHandle DUE = Handles.field(MethodHandles.lookup(), "due", long.class);

    /** Zero for one run, positive for a fixed rate, negative for a fixed delay. */
    private final long period;

    volatile long due;

    // The rest belongs to TimerStore.
    long sequence;
    int place = TimerStore.ABSENT;

    TimerFuture(Object body, @Nullable Object result, Terms terms, long due, long period) {
        super(body, result, terms);
        this.period = period;
        DUE.set(this, due);
    }

    @Override
    public boolean isPeriodic() {
        return period != 0;
    }

    /** Nobody reads a periodic task's future, so its failure goes to the handler as well. */
    @Override
    boolean keepsFailure() {
        return !isPeriodic();
    }

    boolean mayRepeat() {
        Terms own = terms;
        return own.engine.lifecycle.isRunning() && (own.lease == null || own.lease.allowsRepeats());
    }

    @Override
    @Nullable
    Throwable perform(@Nullable Worker worker) {
        if (isPeriodic() && !mayRepeat()) {
            cancel(false);
        }
        return super.perform(worker);
    }

    @Override
    public void run() {
        perform(null);
    }

    @Override
    @Nullable
    Envelope afterRun() {
        if (isPeriodic() && !isDone()) {
            long now = Clock.now();
            due = period > 0 ? Clock.after(due, period) : Clock.after(now, -period);
            if (terms.engine.timers.repeat(this, now)) {
                return null;
            }
            cancel(false);
        }
        return super.afterRun();
    }

    @Override
    void cancelledWhileWaiting() {
        if (terms.engine.timers.cancel(this)) {
            release(this);
        } else {
            super.cancelledWhileWaiting();
        }
    }

    static boolean repeats(Runnable task) {
        return task instanceof TimerFuture<?> timer && timer.isPeriodic();
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(due - Clock.now(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        if (other instanceof TimerFuture<?> timer) {
            int byTime = Long.compare(due, timer.due);
            return byTime != 0 ? byTime : Long.compare(sequence, timer.sequence);
        }
        return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
