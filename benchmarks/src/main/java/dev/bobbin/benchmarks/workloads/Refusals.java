package dev.bobbin.benchmarks.workloads;

import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Tally;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;

/** Offers tasks to a pool whose workers are held and whose queue is full, so that each goes to the policy. */
public final class Refusals implements Workload {
    private static final int OFFERS = 5_000;

    private final Pool pool;
    private final int threads;
    private final Semaphore release = new Semaphore(0);
    private final Tally ranOnCaller = new Tally();

    /** Fills the pool. */
    public Refusals(Pool pool, Shape shape) {
        this.pool = pool;
        threads = shape.max();
        CountDownLatch held = new CountDownLatch(threads);
        Runnable hold = () -> {
            held.countDown();
            release.acquireUninterruptibly();
        };
        Floods.execute(pool.service(), hold, threads);
        Await.open(held);
        Floods.execute(pool.service(), () -> {}, shape.capacity());
    }

    @Override
    public long run() {
        long droppedBefore = pool.dropped().getAsLong();
        int refused = Floods.offer(pool.service(), ranOnCaller, OFFERS);
        ranOnCaller.await(OFFERS - refused - (pool.dropped().getAsLong() - droppedBefore));
        return OFFERS;
    }

    @Override
    public void close() {
        release.release(threads);
    }
}
