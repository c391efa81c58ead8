package dev.bobbin.itests.admin;

import dev.bobbin.api.ThreadPool;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A bundle that puts two tasks on the pool {@code orders}, which wait for a database until the bundle stops. */
public final class SlowReports implements BundleActivator {
    private final CountDownLatch database = new CountDownLatch(1);

    @Override
    public void start(BundleContext context) throws Exception {
        ThreadPool orders = context.getService(context.getServiceReferences(ThreadPool.class, "(pool.name=orders)")
                .iterator()
                .next());
        orders.execute(new MonthlyReport());
        orders.execute(new MonthlyReport());
    }

    @Override
    public void stop(BundleContext context) {
        database.countDown();
    }

    private final class MonthlyReport implements Runnable {
        @Override
        public void run() {
            queryTheDatabase();
        }

        private void queryTheDatabase() {
            try {
                database.await();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
