package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextPropagator.Scope;
import dev.bobbin.spi.ContextPropagator.Snapshot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Folds a pool's propagators into one snapshot for each task. */
final class Contexts {
    private Contexts() {}

    static @Nullable Snapshot capture(Engine engine, Wiring wiring) {
        List<ContextPropagator> propagators = wiring.propagators;
        Snapshot all = null;
        try {
            for (int i = 0; i < propagators.size(); i++) {
                Snapshot next = Objects.requireNonNull(propagators.get(i).capture(), "capture() returned null");
                all = all == null ? next : nest(all, next);
            }
        } catch (RuntimeException | LinkageError fault) {
            throw engine.refusal(engine.hooks.partFailed(PartKind.CONTEXT, wiring, fault), fault);
        }
        return all;
    }

    private static Snapshot nest(Snapshot outer, Snapshot inner) {
        return () -> {
            Scope outerScope = outer.restore();
            try {
                Scope innerScope = inner.restore();
                return () -> {
                    try (outerScope) {
                        innerScope.close();
                    }
                };
            } catch (Throwable fault) {
                outerScope.close();
                throw fault;
            }
        };
    }

    /** Puts a task's context on this thread. A fault is reported, and the accepted task runs without. */
    static @Nullable Scope enter(Terms terms) {
        try {
            return terms.context == null ? null : terms.context.restore();
        } catch (Throwable fault) {
            report(terms.engine, fault);
            return null;
        }
    }

    static void leave(Terms terms, @Nullable Scope scope) {
        try {
            if (scope != null) {
                scope.close();
            }
        } catch (Throwable fault) {
            report(terms.engine, fault);
        }
    }

    private static void report(Engine engine, Throwable fault) {
        engine.warn(engine.hooks.partFailed(PartKind.CONTEXT, engine.wiring, fault), fault);
    }
}
