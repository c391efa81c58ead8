package dev.bobbin.launcher.inside;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.ThreadPool;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;

/**
 * Hashes a folder on a pool from the service registry, and swaps the pool's parts meanwhile.
 *
 * <p>A few small files would be done before the first swap. So the last tasks wait until the swaps are over, and each
 * swap has tasks in the pool to carry across.
 */
final class Demo {
    private static final String POOL = "demo";
    private static final String QUEUE_BUNDLE = "dev.bobbin.queue.array";
    private static final int CAPACITY = 64;
    private static final int SWAPS = 4;
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Checksums checksums;
    private final Ledger ledger;
    private final PoolAdmin admin;
    private final ThreadPool pool;
    private final Bundle queueBundle;
    private final int tasks;
    private final int firstHeld;
    private final Semaphore submitted = new Semaphore(0);
    private final CompletableFuture<Boolean> swapsOver = new CompletableFuture<>();
    private int swapsDone;

    private Demo(Checksums checksums, Services services) throws InterruptedException {
        this.checksums = checksums;
        tasks = checksums.count();
        firstHeld = tasks <= CAPACITY ? 0 : tasks - CAPACITY / 2;
        ledger = new Ledger(tasks);
        admin = services.await(PoolAdmin.class);
        check(admin.create(
                POOL, Map.of("queue", "linked", "queue.capacity", String.valueOf(CAPACITY), "policy", "caller-runs")));
        pool = services.await(ThreadPool.class, "(" + ThreadPool.NAME_PROPERTY + "=" + POOL + ")");
        queueBundle = services.bundle(QUEUE_BUNDLE);
    }

    /** Returns the exit status. */
    static int run(String folder, Services services) throws BundleException, InterruptedException {
        Checksums checksums;
        try {
            checksums = new Checksums(folder);
        } catch (IOException e) {
            Checksums.report(folder, e);
            return 1;
        }
        return new Demo(checksums, services).run() ? 0 : 1;
    }

    private boolean run() throws BundleException, InterruptedException {
        System.err.println("Hashing " + tasks + (tasks == 1 ? " file" : " files") + " on pool '" + POOL + "': "
                + pool.config().max() + " threads, queue linked, policy caller-runs");
        new Thread(this::submitAll, "demo-submitter").start();
        try {
            swapParts();
        } finally {
            swapsOver.complete(true);
        }
        while (!pool.awaitTermination(1, TimeUnit.SECONDS)) {
            showProgress();
        }
        boolean printed = printChecksums();
        System.err.println("Ledger: " + ledger);
        return printed && ledger.balances() && !checksums.failed();
    }

    private void submitAll() {
        try {
            for (int i = 0; i < tasks; i++) {
                int task = i;
                pool.execute(() -> hash(task));
                ledger.markAccepted(task);
                submitted.release();
            }
        } catch (RejectedExecutionException e) {
            System.err.println("bobbin: stopped early: " + e.getMessage());
            swapsOver.complete(false);
        } finally {
            submitted.release(tasks);
            pool.shutdown();
        }
    }

    private void hash(int task) {
        if (task >= firstHeld) {
            swapsOver.join();
        }
        checksums.compute(task);
        ledger.markRun(task);
    }

    private void swapParts() throws BundleException, InterruptedException {
        awaitTurn();
        check(admin.update(POOL, Map.of("policy", "block", "policy.timeout", "24h")));
        announce("policy caller-runs -> block", PoolStatus.ACTIVE);

        awaitTurn();
        check(admin.update(POOL, Map.of("queue", "array")));
        announce("queue linked -> array", PoolStatus.ACTIVE);

        awaitTurn();
        queueBundle.stop();
        announce("stopped bundle " + QUEUE_BUNDLE + ", queue array -> stand-in", PoolStatus.DEGRADED);

        awaitTurn();
        queueBundle.start();
        announce("restarted bundle " + QUEUE_BUNDLE + ", queue stand-in -> array", PoolStatus.ACTIVE);
    }

    /** Spreads the swaps over the tasks that are not held. If all are held, they fit the queue and go in first. */
    private void awaitTurn() throws InterruptedException {
        int share = firstHeld / (SWAPS + 1);
        if (firstHeld == 0 && swapsDone == 0) {
            share = tasks;
        }
        while (!submitted.tryAcquire(share, 1, TimeUnit.SECONDS)) {
            showProgress();
        }
    }

    private void announce(String swap, PoolStatus expected) throws InterruptedException {
        long start = System.nanoTime();
        while (admin.pool(POOL).map(PoolInfo::status).filter(expected::equals).isEmpty()) {
            // Ctrl-C takes the pool away. The held tasks must then be let go, or its drain would wait for them.
            if (admin.pool(POOL).isEmpty() || System.nanoTime() - start > PATIENCE_NANOS) {
                throw new IllegalStateException(
                        "The pool is not " + expected + " after " + swap + ": " + admin.pool(POOL));
            }
            Thread.sleep(5);
        }
        PoolStats stats = pool.stats();
        swapsDone++;
        System.err.println(progress() + " Swap " + swapsDone + ": " + swap + " (" + expected + ", "
                + stats.activeCount() + " running, " + stats.queueSize() + " queued)");
    }

    private void showProgress() {
        System.err.println(progress() + " Hashing");
    }

    private String progress() {
        return "[" + ledger.run() + "/" + tasks + "]";
    }

    private boolean printChecksums() {
        try {
            checksums.print(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
            return true;
        } catch (IOException e) {
            Checksums.report("standard output", e);
            return false;
        }
    }

    private static void check(PoolAdmin.Change change) {
        if (!change.applied()) {
            throw new IllegalStateException(change.message());
        }
    }
}
