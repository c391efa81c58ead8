package dev.bobbin.examples.host;

import static org.osgi.framework.Constants.FRAMEWORK_STORAGE;
import static org.osgi.framework.Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA;

import dev.bobbin.api.ThreadPool;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Filter;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.util.tracker.ServiceTracker;

/** Starts Felix, makes a pool, and calls it from outside the framework. */
public final class Host {
    private Host() {}

    /** Takes the folder that holds the bundles, and one in which to make Felix's cache. */
    public static void main(String[] args) throws Exception {
        String shared = "dev.bobbin.api;dev.bobbin.spi;version=1.0.0, org.osgi.service.cm;version=1.6.1";
        Path cache = Files.createTempDirectory(Path.of(args[1]), "felix");
        Felix felix = new Felix(Map.of(FRAMEWORK_SYSTEMPACKAGES_EXTRA, shared, FRAMEWORK_STORAGE, cache.toString()));
        felix.start();
        try {
            BundleContext context = felix.getBundleContext();
            for (File jar : new File(args[0]).listFiles()) {
                context.installBundle(jar.toURI().toString());
            }
            for (Bundle bundle : context.getBundles()) {
                bundle.start();
            }
            context.getService(context.getServiceReference(ConfigurationAdmin.class))
                    .getFactoryConfiguration("dev.bobbin.pool", "orders", "?")
                    .update(FrameworkUtil.asDictionary(Map.of("core", 4)));

            Filter orders = context.createFilter("(pool.name=orders)");
            var tracker = new ServiceTracker<ThreadPool, ThreadPool>(context, orders, null);
            tracker.open();
            Future<Thread> worker = tracker.waitForService(10_000).submit(Thread::currentThread);
            System.out.println("Hello from " + worker.get().getName());
        } finally {
            felix.stop();
            felix.waitForStop(0);
        }
    }
}
