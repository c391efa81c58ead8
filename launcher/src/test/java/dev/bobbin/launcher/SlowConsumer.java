package dev.bobbin.launcher;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.util.tracker.ServiceTracker;

/** A bundle whose tasks on the default pool wait for a file {@code finish} to appear in the working directory. */
public final class SlowConsumer implements BundleActivator, Runnable {
    static final String NAME = "slow.consumer";
    static final int TASKS = 200;

    static void writeBundle(Path jar) throws IOException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, NAME);
        headers.putValue(Constants.BUNDLE_ACTIVATOR, SlowConsumer.class.getName());
        headers.putValue(Constants.IMPORT_PACKAGE, "org.osgi.framework,org.osgi.util.tracker");
        String entry = SlowConsumer.class.getName().replace('.', '/') + ".class";
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest);
                InputStream code = SlowConsumer.class.getResourceAsStream("/" + entry)) {
            out.putNextEntry(new JarEntry(entry));
            code.transferTo(out);
        }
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
