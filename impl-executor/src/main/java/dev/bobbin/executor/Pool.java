package dev.bobbin.executor;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.RunState;
import java.time.Duration;
import java.util.AbstractCollection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** A pool as its owner holds it. */
final class Pool extends Scheduler implements OpenPool {
    private final PartLookup lookup;
    private final Reconfiguration reconfiguration;

    Pool(PoolConfig config, Parts given, PartLookup lookup) {
        super(new Engine(config, lookup.complete(config, given)));
        this.lookup = lookup;
        reconfiguration = new Reconfiguration(engine);
        reconfiguration.begin();
    }

    @Override
    Terms terms() {
        return engine.plainTerms;
    }

    @Override
    public void reconfigure(PoolConfig config) {
        reconfigure(config, Parts.none());
    }

    @Override
    public void reconfigure(PoolConfig config, Parts given) {
        Objects.requireNonNull(config, "config");
        reconfiguration.apply(config, old -> lookup.update(old, config, given));
    }

    @Override
    public boolean offer(Runnable task, Duration patience) throws InterruptedException {
        Terms terms = terms().forTask();
        Runnable stored = terms == engine.plainTerms && !(task instanceof Envelope) ? task : new Envelope(task, terms);
        long deadline = Clock.after(Clock.now(), Clock.nanos(patience));
        try {
            for (boolean impatient = false; ; impatient = true) {
                engine.blocked.enlist("", impatient);
                if (engine.admission.tryAdmit(stored)) {
                    return true;
                }
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                long left = deadline - Clock.now();
                if (left <= 0) {
                    return false;
                }
                engine.blocked.awaitSignal("", impatient ? left : Math.min(left, BlockedSubmitters.PATIENCE));
            }
        } finally {
            engine.blocked.leave("");
        }
    }

    @Override
    public List<Runnable> drain(int limit) {
        List<Runnable> tasks = new ArrayList<>();
        for (Runnable next; tasks.size() < limit && (next = engine.backlog.takeForAnother()) != null; ) {
            tasks.add(next);
        }
        return engine.dispose(tasks, Envelope::release);
    }

    @Override
    public List<Runnable> removeIf(Predicate<Runnable> filter) {
        List<Runnable> found = engine.extract(task -> filter.test(Envelope.visible(task)), Integer.MAX_VALUE);
        return engine.dispose(found, Envelope::release);
    }

    @Override
    public void checkQueue() {
        engine.attendToBacklog();
    }

    @Override
    public ThreadFactory threadFactory() {
        return engine.wiring.factory;
    }

    @Override
    public int poolSize() {
        return engine.workers.count();
    }

    @Override
    public int activeCount() {
        return stats().activeCount();
    }

    @Override
    public int queueSize() {
        return engine.statistics.noteQueueSize();
    }

    @Override
    public void rewire(PoolConfig config, Parts parts) {
        reconfiguration.apply(config, old -> parts.withStandIns(config, old));
    }

    @Override
    public Lease lease(String owner) {
        return LeasedPool.open(engine, Objects.requireNonNull(owner, "owner"));
    }

    @Override
    public void renewWorkers() {
        engine.workers.renew();
    }

    @Override
    public void onFault(BiConsumer<PartKind, Throwable> observer) {
        engine.hooks.observeFaults(observer);
    }

    @Override
    public RunState runState() {
        return engine.lifecycle.state();
    }

    @Override
    public void shutdown() {
        engine.lifecycle.shutdown();
    }

    @Override
    public List<Runnable> shutdownNow() {
        return engine.lifecycle.shutdownNow();
    }

    @Override
    public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
        return engine.lifecycle.awaitTermination(timeout, unit);
    }

    @Override
    public List<Runnable> stop(Duration grace) {
        return stopWithin(grace);
    }

    @Override
    public boolean prestartCoreThread() {
        return engine.workers.startIdle(1, engine.wiring.core) == 1;
    }

    @Override
    public int prestartAllCoreThreads() {
        return engine.workers.startIdle(engine.wiring.core, engine.wiring.core);
    }

    @Override
    public boolean remove(Runnable task) {
        List<Runnable> found = engine.extract(other -> isEqual(Envelope.visible(other), task), 1);
        return !engine.dispose(found, Envelope::release).isEmpty();
    }

    /** An exception from inside the queue's search would count as a fault of the queue. */
    private static boolean isEqual(Runnable waiting, Runnable wanted) {
        try {
            return waiting == wanted || waiting.equals(wanted);
        } catch (RuntimeException notComparable) {
            return false;
        }
    }

    @Override
    public void purge() {
        engine.admission.cancelled.purge();
    }

    @Override
    public Collection<Runnable> waitingTasks() {
        return Collections.unmodifiableCollection(new AbstractCollection<Runnable>() {
            @Override
            public Iterator<Runnable> iterator() {
                return engine.waiting().stream().map(Envelope::visible).iterator();
            }

            @Override
            public int size() {
                return engine.statistics.noteQueueSize() + engine.timers.count();
            }
        });
    }

    @Override
    public PoolActivity activity() {
        return Activity.of(engine);
    }

    @Override
    public void addListener(PoolListener listener) {
        engine.hooks.add(listener);
    }

    @Override
    public void removeListener(PoolListener listener) {
        engine.hooks.remove(listener);
    }
}
