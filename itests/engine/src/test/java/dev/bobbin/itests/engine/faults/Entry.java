package dev.bobbin.itests.engine.faults;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Planned;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** One task in a trial's ledger. */
final class Entry implements Runnable, Comparable<Entry> {
    enum Form {
        PLAIN,
        THROWING,
        FUTURE,
        OWN_FUTURE,
        COMPLETABLE,
        STAGE,
        TIMER,
        PERIODIC,
        FAR_TIMER,
        /** Submits a child, and waits for it. */
        PARENT
    }

    private final Thread submitter = Thread.currentThread();
    private final AtomicInteger runs = new AtomicInteger();
    private final int number;
    private final Form form;
    private final Runnable body;
    private volatile boolean ranOnSubmitter;
    private volatile boolean accepted;
    private volatile Object handle = this;
    private volatile Future<?> future;
    private int timesHandedBack;

    Entry(int number, Form form, Runnable body) {
        this.number = number;
        this.form = form;
        this.body = body;
    }

    void handTo(PoolView view) {
        switch (form) {
            case PLAIN, THROWING -> view.execute(this);
            case OWN_FUTURE -> view.execute(keep(new Foreign.OwnFuture(this)));
            case FUTURE, PARENT -> keep(view.submit(this));
            case COMPLETABLE -> keep(view.submitCompletable(Executors.callable(this)));
            case TIMER -> keep(view.schedule(this, 100, MICROSECONDS));
            case FAR_TIMER -> keep(view.schedule(this, 1000, DAYS));
            case PERIODIC -> keep(view.scheduleWithFixedDelay(this, 0, 100, MICROSECONDS));
            case STAGE ->
                future = CompletableFuture.runAsync(this, wrapper -> {
                    handle = wrapper;
                    view.execute(wrapper);
                });
        }
        accepted = true;
    }

    private <F extends Future<?>> F keep(F made) {
        future = made;
        handle = made;
        return made;
    }

    void cancel() {
        if (accepted) {
            future.cancel(false);
        }
    }

    /** Waits without a time-out, as a parent does. */
    void join() throws InterruptedException, ExecutionException {
        if (accepted) {
            future.get();
        }
    }

    Runnable handle() {
        return (Runnable) handle;
    }

    void noteIfAmong(List<Runnable> handedBack) {
        timesHandedBack += Collections.frequency(handedBack, handle);
    }

    boolean isPeriodic() {
        return form == Form.PERIODIC;
    }

    /** Returns whether nobody is left waiting. A periodic timer has to show that it goes on, or say that it ended. */
    boolean isSettled() {
        if (!accepted || timesHandedBack > 0) {
            return true;
        }
        return future == null ? runs.get() > 0 : future.isDone() || (isPeriodic() && runs.get() > 2);
    }

    /** Returns whether it ran no more often than it may, and at all if its future says so. */
    boolean isBalanced() {
        if (!accepted) {
            return runs.get() <= (ranOnSubmitter ? 1 : 0);
        }
        return isPeriodic() || (runs.get() + timesHandedBack <= 1 && (runs.get() == 1 || !claimsSuccess()));
    }

    private boolean claimsSuccess() {
        return future != null && catchThrowable(() -> future.get(0, SECONDS)) == null;
    }

    @Override
    public void run() {
        ranOnSubmitter = Thread.currentThread().equals(submitter);
        runs.incrementAndGet();
        body.run();
        if (form == Form.THROWING && !ranOnSubmitter) {
            throw new Planned();
        }
    }

    @Override
    public int compareTo(Entry other) {
        Faults.call("Task.compareTo");
        return Integer.compare(number, other.number);
    }

    @Override
    public String toString() {
        return "%s %d (%s, ran %s times, handed back %d times)"
                .formatted(form, number, accepted ? "accepted" : "not accepted", runs, timesHandedBack);
    }
}
