package dev.bobbin.executor.model;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import dev.bobbin.api.PoolView;
import dev.bobbin.executor.support.Baggage;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A task of {@link MixedTrafficTest}, which knows what became of it. */
final class Tracked implements Runnable {
    enum Form {
        PLAIN,
        FUTURE,
        OWN_FUTURE,
        COMPLETABLE,
        STAGE,
        TIMER,
        PERIODIC
    }

    final Form form;
    final String context = Baggage.current();
    private final Consumer<Tracked> body;
    private final AtomicInteger runs = new AtomicInteger();

    /** What the pool shows of it, and hands back. */
    Runnable handle = this;

    private Future<?> future;
    private boolean refused;

    Tracked(Form form, Consumer<Tracked> body) {
        this.form = form;
        this.body = body;
    }

    void handTo(PoolView view, int delayMicros) {
        try {
            switch (form) {
                case PLAIN -> view.execute(this);
                case FUTURE -> keep(view.submit(this));
                case OWN_FUTURE -> view.execute(keep(new FutureTask<>(this, null)));
                case COMPLETABLE -> keep(view.submitCompletable(Executors.callable(this)));
                case TIMER -> keep(view.schedule(this, delayMicros, MICROSECONDS));
                case PERIODIC -> keep(view.scheduleWithFixedDelay(this, delayMicros, 500, MICROSECONDS));
                case STAGE ->
                    future = CompletableFuture.runAsync(this, wrapper -> {
                        handle = wrapper;
                        view.execute(wrapper);
                    });
            }
        } catch (RejectedExecutionException e) {
            refused = true;
        }
    }

    private <F extends Future<?>> F keep(F made) {
        future = made;
        handle = (Runnable) made;
        return made;
    }

    void cancel(boolean interrupt) {
        if (future != null && form != Form.STAGE) {
            future.cancel(interrupt);
        }
    }

    boolean isTimer() {
        return form == Form.TIMER || form == Form.PERIODIC;
    }

    @Override
    public void run() {
        runs.incrementAndGet();
        body.accept(this);
    }

    /** Returns whether it is a plain task of which nothing more was heard. Only a forced stop may leave such. */
    boolean vanished(int timesGivenUp) {
        return form == Form.PLAIN && endings(timesGivenUp) == 0;
    }

    boolean endedTwice(int timesGivenUp) {
        return endings(timesGivenUp) > 1;
    }

    boolean leftItsWaiterHanging(boolean handedBack) {
        return future != null && !refused && !handedBack && !future.isDone();
    }

    private int endings(int timesGivenUp) {
        return (form == Form.PERIODIC ? 0 : runs.get()) + timesGivenUp + (refused ? 1 : 0);
    }

    @Override
    public String toString() {
        return context + ", " + form + (refused ? ", refused" : "") + ", ran " + runs + " times";
    }
}
