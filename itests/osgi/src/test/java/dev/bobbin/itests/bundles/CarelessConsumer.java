package dev.bobbin.itests.bundles;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.ThreadPool;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Leaves every trace on a pool that a bundle can, from a thread of its own, and clears up none of them. */
public final class CarelessConsumer implements BundleActivator {
    private static final ThreadLocal<Object> FORGOTTEN = new InheritableThreadLocal<>();

    @Override
    public void start(BundleContext context) throws InterruptedException {
        ThreadPool pool = context.getService(context.getServiceReference(ThreadPool.class));
        CountDownLatch ticked = new CountDownLatch(3);
        Thread own = new Thread(() -> {
            FORGOTTEN.set(this);
            pool.execute(() -> FORGOTTEN.set(this));
            Future<?> unused = pool.submit(() -> {
                throw new OwnException();
            });
            pool.withKey(this).execute(() -> FORGOTTEN.set(this));
            pool.scheduleAtFixedRate(ticked::countDown, 0, 1, MILLISECONDS);
            pool.schedule(() -> FORGOTTEN.set(this), 1, HOURS);
        });
        own.setContextClassLoader(getClass().getClassLoader());
        own.start();
        own.join();
        ticked.await();
    }

    @Override
    public void stop(BundleContext context) {}

    private static final class OwnException extends RuntimeException {}
}
