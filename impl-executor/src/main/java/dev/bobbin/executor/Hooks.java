package dev.bobbin.executor;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolListener;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the pool's listeners, and keeps their faults away from the tasks. */
final class Hooks {
    private static final PoolListener[] NONE = {};

    private final Engine engine;
    private volatile PoolListener[] listeners = NONE;
    private volatile BiConsumer<PartKind, Throwable> faultObserver = (kind, fault) -> {};

    Hooks(Engine engine) {
        this.engine = engine;
    }

    synchronized void add(PoolListener listener) {
        Set<PoolListener> all = new LinkedHashSet<>(List.of(listeners));
        all.add(Objects.requireNonNull(listener, "listener"));
        listeners = all.toArray(NONE);
    }

    synchronized void remove(PoolListener listener) {
        List<PoolListener> all = new ArrayList<>(List.of(listeners));
        all.remove(listener);
        listeners = all.toArray(NONE);
    }

    void observeFaults(BiConsumer<PartKind, Throwable> observer) {
        faultObserver = Objects.requireNonNull(observer, "observer");
    }

    boolean isEmpty() {
        return listeners == NONE;
    }

    void beforeTask(Runnable task) {
        if (!isEmpty()) {
            tell(listener -> listener.beforeTask(Thread.currentThread(), Envelope.visible(task)));
        }
    }

    void afterTask(Runnable task, @Nullable Throwable failure) {
        if (!isEmpty()) {
            tell(listener -> listener.afterTask(Envelope.visible(task), failure));
        }
    }

    void rejected(Runnable task, Outcome outcome) {
        if (!isEmpty()) {
            tell(listener -> listener.onRejection(Envelope.visible(task), outcome));
        }
    }

    /** Drops an accepted task that the caller holds, where everyone can see it: counter, future and listeners. */
    void drop(Runnable task, LongAdder counter) {
        counter.increment();
        Drops.cancel(task);
        if (!isEmpty()) {
            tell(listener -> listener.onDrop(Envelope.visible(task)));
        }
    }

    void terminated() {
        tell(PoolListener::onTermination);
    }

    private void tell(Consumer<PoolListener> event) {
        for (PoolListener listener : listeners) {
            try {
                event.accept(listener);
            } catch (Throwable fault) {
                engine.warn("the listener " + listener.getClass().getName() + " threw", fault);
            }
        }
    }

    /** Tells the container that a part threw, and returns a sentence that says so. */
    String partFailed(PartKind kind, Wiring wiring, Throwable fault) {
        try {
            faultObserver.accept(kind, fault);
        } catch (RuntimeException observerFault) {
            engine.warn("the fault observer threw", observerFault);
        }
        return wiring.parts.describe(kind) + " threw " + fault;
    }
}
