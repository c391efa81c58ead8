package dev.bobbin.executor.support;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolListener;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A listener that writes down what it is told. */
public final class Events implements PoolListener {
    public final List<Runnable> started = new CopyOnWriteArrayList<>();
    public final List<Runnable> finished = new CopyOnWriteArrayList<>();
    public final List<Throwable> failures = new CopyOnWriteArrayList<>();
    public final List<Map.Entry<Runnable, Outcome>> rejections = new CopyOnWriteArrayList<>();
    public final List<Runnable> dropped = new CopyOnWriteArrayList<>();

    public static Events of(ManagedPool pool) {
        Events events = new Events();
        pool.addListener(events);
        return events;
    }

    @Override
    public void beforeTask(Thread worker, Runnable task) {
        started.add(task);
    }

    @Override
    public void afterTask(Runnable task, Throwable failure) {
        if (failure != null) {
            failures.add(failure);
        }
        finished.add(task);
    }

    @Override
    public void onRejection(Runnable task, Outcome outcome) {
        rejections.add(Map.entry(task, outcome));
    }

    @Override
    public void onDrop(Runnable task) {
        dropped.add(task);
    }
}
