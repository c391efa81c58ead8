package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;

/** Lets no task start while the context is stopped, as Spring's executors do. It costs nothing at other times. */
final class Pause implements PoolListener {
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Set<Thread> held = ConcurrentHashMap.newKeySet();
    private final List<ManagedPool> pools;

    private Pause(List<ManagedPool> pools) {
        this.pools = pools;
    }

    static Pause begin(List<ManagedPool> pools) {
        Pause pause = new Pause(pools);
        pools.forEach(pool -> pool.addListener(pause));
        return pause;
    }

    /** Waits for the tasks that had started already, up to each pool's {@code stopTimeout}. */
    void awaitRunningTasks() {
        long start = System.nanoTime();
        try {
            for (ManagedPool pool : pools) {
                while (System.nanoTime() - start < pool.config().stopTimeout().toNanos() && runsATask(pool)) {
                    Thread.sleep(PoolLifecycle.POLL.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean runsATask(ManagedPool pool) {
        return pool.activity().running().stream()
                .anyMatch(task -> task.thread() != Thread.currentThread() && !held.contains(task.thread()));
    }

    void end() {
        pools.forEach(pool -> pool.removeListener(this));
        ended.countDown();
    }

    @Override
    public void beforeTask(Thread worker, Runnable task) {
        held.add(worker);
        try {
            ended.await();
        } catch (InterruptedException e) {
            worker.interrupt();
        }
    }
}
