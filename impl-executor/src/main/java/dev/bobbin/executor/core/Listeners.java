package dev.bobbin.executor.core;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolListener;
import dev.bobbin.executor.sync.Log;
import dev.bobbin.executor.task.Envelope;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Tells the pool's listeners and its container what happens, and keeps their faults away from the tasks. */
public final class Listeners {
    private static final PoolListener[] NONE = {};

    private static final int BEFORE = 0;
    private static final int AFTER = 1;
    private static final int REJECTION = 2;
    private static final int DROP = 3;
    private static final int TERMINATION = 4;

    private final PoolState state;
    private volatile PoolListener[] listeners = NONE;
    private volatile @Nullable BiConsumer<PartKind, Throwable> faultObserver;

    public Listeners(PoolState state) {
        this.state = state;
    }

    public synchronized void add(PoolListener listener) {
        Set<PoolListener> all = new LinkedHashSet<>(List.of(listeners));
        all.add(Objects.requireNonNull(listener, "listener"));
        listeners = all.toArray(NONE);
    }

    public synchronized void remove(PoolListener listener) {
        List<PoolListener> all = new ArrayList<>(List.of(listeners));
        all.remove(listener);
        listeners = all.toArray(NONE);
    }

    public void observeFaults(BiConsumer<PartKind, Throwable> observer) {
        faultObserver = Objects.requireNonNull(observer, "observer");
    }

    boolean isEmpty() {
        return listeners == NONE;
    }

    void beforeTask(Runnable task) {
        if (!isEmpty()) {
            tell(BEFORE, task, null);
        }
    }

    void afterTask(Runnable task, @Nullable Throwable failure) {
        if (!isEmpty()) {
            tell(AFTER, task, failure);
        }
    }

    void rejected(Runnable task, Outcome outcome) {
        if (!isEmpty()) {
            tell(REJECTION, task, outcome);
        }
    }

    void dropped(Runnable task) {
        tell(DROP, task, null);
    }

    void terminated() {
        tell(TERMINATION, null, null);
    }

    /** Takes a number where a lambda would read better, since a lambda needs memory and this must work without. */
    @SuppressWarnings("NullAway") // Each event comes with its own arguments.
    private void tell(int event, @Nullable Runnable task, @Nullable Object detail) {
        for (PoolListener listener : listeners) {
            try {
                switch (event) {
                    case BEFORE -> listener.beforeTask(Thread.currentThread(), Envelope.visible(task));
                    case AFTER -> listener.afterTask(Envelope.visible(task), (Throwable) detail);
                    case REJECTION -> listener.onRejection(Envelope.visible(task), (Outcome) detail);
                    case DROP -> listener.onDrop(Envelope.visible(task));
                    default -> listener.onTermination();
                }
            } catch (Throwable fault) {
                threw(listener, fault);
            }
        }
    }

    /** Logs that some of the user's code threw where nobody can be told. Throws nothing. */
    void threw(Object culprit, Throwable fault) {
        try {
            state.warn(culprit.getClass().getName() + " threw", fault);
        } catch (OutOfMemoryError noMessage) {
            // Only the line in the log is lost.
        }
    }

    /** Tells the container that a part threw, and returns a sentence that says so. Throws nothing. */
    public String partFailed(PartKind kind, Settings settings, Throwable fault) {
        BiConsumer<PartKind, Throwable> observer = faultObserver;
        if (observer != null) {
            try {
                observer.accept(kind, fault);
            } catch (Throwable observerFault) {
                threw(observer, observerFault);
            }
        }
        try {
            return settings.describe(kind) + " threw " + Log.describe(fault);
        } catch (OutOfMemoryError noMessage) {
            return kind.key();
        }
    }
}
