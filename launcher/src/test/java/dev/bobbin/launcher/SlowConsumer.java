package dev.bobbin.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** A bundle whose tasks on the default pool wait for a file {@code finish} to appear in the working directory. */
public final class SlowConsumer implements BundleActivator, Runnable {
    static final String NAME = "slow.consumer";
    static final int TASKS = 200;

    static void writeBundle(Path jar) throws IOException {
        new TestBundle(NAME, "org.osgi.framework,org.osgi.util.tracker")
                .activator(SlowConsumer.class)
                .writeTo(jar);
    }

    @Override
    public void start(BundleContext context) throws Exception {
        ServiceTracker<Executor, Executor> pool =
                new ServiceTracker<>(context, context.createFilter("(pool.name=default)"), null);
        pool.open();
        Executor executor = pool.waitForService(20_000);
        for (int i = 0; i < TASKS; i++) {
            executor.execute(this);
        }
        System.err.println("consumer started");
    }

    @Override
    public void stop(BundleContext context) {
        System.err.println("consumer stopped");
    }

    @Override
    public void run() {
        while (!Files.exists(Path.of("finish"))) {
            LockSupport.parkNanos(5_000_000);
        }
        System.err.println("task finished");
    }
}
