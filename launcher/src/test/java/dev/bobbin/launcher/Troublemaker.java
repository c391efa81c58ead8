package dev.bobbin.launcher;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A bundle that makes the trouble which the environment variable {@code TROUBLE} names, on a thread of its own. */
public final class Troublemaker implements BundleActivator, Runnable {
    static final int TASKS = 50_000;

    private BundleContext context;
    private Object[] hoard;

    @Override
    public void start(BundleContext context) {
        this.context = context;
        new Thread(this).start();
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public void run() {
        switch (System.getenv("TROUBLE")) {
            case "full-heap" -> fillHeap();
            case "dead-watcher" ->
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().startsWith("fileinstall-"))
                        .forEach(Thread::interrupt);
            default -> flood();
        }
        System.err.println("trouble made");
    }

    private void fillHeap() {
        long end = System.nanoTime() + 4_000_000_000L;
        while (System.nanoTime() - end < 0) {
            for (int size = 1 << 16; size > 0; ) {
                try {
                    Object[] more = new Object[size];
                    more[0] = hoard;
                    hoard = more;
                } catch (OutOfMemoryError full) {
                    size /= 16;
                }
            }
        }
        hoard = null;
    }

    private void flood() {
        Executor pool = context.getService(context.getServiceReference(Executor.class));
        for (int i = 0; i < TASKS; i++) {
            Runnable slow = () -> LockSupport.parkNanos(Duration.ofHours(1).toNanos());
            pool.execute(i % 2 == 0 ? slow : new FutureTask<>(slow, null));
        }
    }
}
