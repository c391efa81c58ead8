package dev.bobbin.executor;

import dev.bobbin.api.KeyedExecutor;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A pool or a lease seen with a priority or a key. It holds nothing else, and the lifecycle is its parent's. */
final class View extends Submitter implements KeyedExecutor {
    private final Scheduler parent;
    private final Terms terms;

    private View(Scheduler parent, Terms terms) {
        super(parent.engine);
        this.parent = parent;
        this.terms = terms;
    }

    static View of(Scheduler parent, int priority, @Nullable Object key) {
        Terms inherited = parent.terms();
        return new View(parent, inherited.forView(inherited.lease, priority, key));
    }

    @Override
    Terms terms() {
        if (terms.priority != 0) {
            engine.backlog.checkOrdersByPriority();
        }
        return terms;
    }

    @Override
    public ExecutorService withPriority(int priority) {
        return of(parent, priority, terms.key);
    }

    @Override
    public void shutdown() {
        parent.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return parent.shutdownNow();
    }

    @Override
    public boolean isShutdown() {
        return parent.isShutdown();
    }

    @Override
    public boolean isTerminated() {
        return parent.isTerminated();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return parent.awaitTermination(timeout, unit);
    }
}
