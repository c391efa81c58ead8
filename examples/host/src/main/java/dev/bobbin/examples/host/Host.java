package dev.bobbin.examples.host;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.ThreadPool;
import java.io.File;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** Starts Felix, makes a pool, and calls it from outside the framework. */
public final class Host {
    private Host() {}

    /** Takes the folder that holds the bundles, and a folder for Felix's cache, which it empties. */
    public static void main(String[] args) throws Exception {
        Felix felix = new Felix(Map.of(
                "org.osgi.framework.storage", args[1],
                "org.osgi.framework.storage.clean", "onFirstInit",
                "org.osgi.framework.system.packages.extra", "dev.bobbin.api;dev.bobbin.spi;version=1.0.0"));
        felix.start();
        try {
            BundleContext context = felix.getBundleContext();
            for (File jar : new File(args[0]).listFiles()) {
                context.installBundle(jar.toURI().toString());
            }
            for (Bundle bundle : context.getBundles()) {
                bundle.start();
            }
            context.getService(context.getServiceReference(PoolAdmin.class)).create("orders", Map.of("core", "4"));
            var found = context.getServiceReferences(ThreadPool.class, "(pool.name=orders)");
            ThreadPool pool = context.getService(found.iterator().next());
            Future<Thread> worker = pool.submit(Thread::currentThread);
            System.out.println("Hello from " + worker.get().getName());
        } finally {
            felix.stop();
            felix.waitForStop(0);
        }
    }
}
