package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Waits.await;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** A task that records what happens to it, and stays on its thread until it is released or interrupted. */
public class Job implements Runnable {
    private final CountDownLatch started = new CountDownLatch(1);
    private final CountDownLatch released = new CountDownLatch(1);
    private final CountDownLatch interrupted = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final AtomicInteger runs = new AtomicInteger();
    private final String name;
    private volatile boolean outlastsInterrupts;
    private volatile Thread thread;

    public Job(String name) {
        this.name = name;
    }

    /** Makes the job note an interrupt and carry on, and end with its thread's interrupt status set. */
    public Job outlastingInterrupts() {
        outlastsInterrupts = true;
        return this;
    }

    @Override
    public void run() {
        thread = Thread.currentThread();
        runs.incrementAndGet();
        started.countDown();
        while (!awaitRelease() && outlastsInterrupts) {
            Thread.onSpinWait();
        }
        if (Thread.interrupted()) {
            interrupted.countDown();
        }
        if (outlastsInterrupts && wasInterrupted()) {
            thread.interrupt();
        }
        finished.countDown();
    }

    private boolean awaitRelease() {
        try {
            released.await();
            return true;
        } catch (InterruptedException e) {
            interrupted.countDown();
            return false;
        }
    }

    public Job release() {
        released.countDown();
        return this;
    }

    public Job awaitStarted() {
        await(started);
        return this;
    }

    public Job awaitFinished() {
        await(finished);
        return this;
    }

    public void awaitInterrupted() {
        await(interrupted);
    }

    /** Releases the job and waits for its end. */
    public Job finish() {
        return release().awaitFinished();
    }

    public int runs() {
        return runs.get();
    }

    public boolean wasInterrupted() {
        return interrupted.getCount() == 0;
    }

    public Thread thread() {
        return thread;
    }

    public Callable<String> asCallable() {
        return Executors.callable(this, name);
    }

    @Override
    public String toString() {
        return name;
    }
}
