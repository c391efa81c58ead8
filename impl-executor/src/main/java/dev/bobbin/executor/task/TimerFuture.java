package dev.bobbin.executor.task;

import dev.bobbin.executor.sync.Clock;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLongFieldUpdater;
import org.jspecify.annotations.Nullable;

/** A task that is due at a time, and perhaps again after that. */
public final class TimerFuture<V extends @Nullable Object> extends TaskFuture<V> implements RunnableScheduledFuture<V> {
    @SuppressWarnings("rawtypes") // A field updater cannot name a generic class.
    private static final AtomicLongFieldUpdater<TimerFuture> DUE =
            AtomicLongFieldUpdater.newUpdater(TimerFuture.class, "due");

    /** About what the pool needs to put a timer in line again. */
    private static final long LEAST_RUN = 10 * Clock.MICROSECOND;

    private final TimerHost timers;

    /** Zero for one run, positive for a fixed rate, negative for a fixed delay. */
    private final long period;

    private volatile long due;
    private boolean catchingUp;

    /** Breaks ties between timers. This field and the next two belong to the {@link TimerHost}. */
    public long sequence;

    /** Where the timer is kept; -1 while it is not. */
    public int index = -1;

    /** Set from scheduling until {@link TimerHost#ended}. */
    public boolean live;

    /** Set while a fixed-rate timer is due or running. */
    public boolean inLine;

    public TimerFuture(Object body, @Nullable Object result, Terms terms, TimerHost timers, long due, long period) {
        super(body, result, terms);
        this.timers = timers;
        this.period = period;
        DUE.lazySet(this, due);
    }

    public boolean belongsTo(TimerHost host) {
        return timers == host;
    }

    public boolean isBefore(TimerFuture<?> other) {
        long own = due;
        long others = other.due;
        return own != others ? own < others : sequence < other.sequence;
    }

    @Override
    public long dueAt() {
        return due;
    }

    @Override
    public boolean isPeriodic() {
        return period != 0;
    }

    /** One whose runs take longer than its period would never catch up, and would keep every later task waiting. */
    @Override
    public boolean keepsItsPlace() {
        return catchingUp;
    }

    public boolean hasFixedRate() {
        return period > 0;
    }

    /** Nobody reads a periodic task's future, so its failure goes to the handler as well. */
    @Override
    public boolean keepsFailure() {
        return !isPeriodic();
    }

    /** Whether neither the pool nor the timer's lease has ended its timers. */
    public boolean mayBeScheduled() {
        Account account = terms().account;
        return timers.allowsRepeats() && (account == null || account.allowsRepeats());
    }

    @Override
    public @Nullable Throwable perform(@Nullable Runnable beforeResult) {
        if (isPeriodic() && !mayBeScheduled()) {
            abandon();
        }
        long start = hasFixedRate() ? Clock.now() : 0;
        Throwable failure = super.perform(beforeResult);
        if (hasFixedRate()) {
            catchingUp = Clock.now() - start + LEAST_RUN < period;
        }
        return failure;
    }

    @Override
    public void run() {
        perform(null);
    }

    @Override
    public @Nullable Envelope afterRun() {
        if (!isPeriodic() || isDone()) {
            timers.ended(this);
            return super.afterRun();
        }
        long now = Clock.now();
        due = period > 0 ? Clock.after(due, period) : Clock.after(now, -period);
        Ticket own = ticket;
        Envelope followers = own == null || (due <= now && catchingUp && own.renew()) ? null : own.finish(true);
        if (!timers.repeat(this, now)) {
            abandon();
            release();
        }
        return followers;
    }

    @Override
    void release() {
        timers.ended(this);
        super.release();
    }

    @Override
    void cancelledWhileWaiting() {
        if (!timers.withdraw(this)) {
            super.cancelledWhileWaiting();
        }
    }

    @Override
    public long getDelay(TimeUnit unit) {
        return unit.convert(due - Clock.now(), TimeUnit.NANOSECONDS);
    }

    @Override
    public int compareTo(Delayed other) {
        if (other instanceof TimerFuture<?> timer) {
            return isBefore(timer) ? -1 : timer.isBefore(this) ? 1 : 0;
        }
        return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
    }
}
