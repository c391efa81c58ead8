package dev.bobbin.executor.task;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextPropagator.Scope;
import dev.bobbin.spi.ContextPropagator.Snapshot;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries a submitter's context to its task, through any number of propagators. */
public final class Contexts {
    private Contexts() {}

    /** Folds the propagators' snapshots into one, the first outermost. Throws what a propagator throws. */
    public static @Nullable Snapshot capture(List<ContextPropagator> propagators) {
        Snapshot all = null;
        for (int i = 0; i < propagators.size(); i++) {
            Snapshot next = Objects.requireNonNull(propagators.get(i).capture(), "capture() returned null");
            all = all == null ? next : nest(all, next);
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
            terms.host.contextFailed(fault);
            return null;
        }
    }

    static void leave(Terms terms, @Nullable Scope scope) {
        try {
            if (scope != null) {
                scope.close();
            }
        } catch (Throwable fault) {
            terms.host.contextFailed(fault);
        }
    }
}
