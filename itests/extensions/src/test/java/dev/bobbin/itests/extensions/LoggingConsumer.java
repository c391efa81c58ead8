package dev.bobbin.itests.extensions;

import dev.bobbin.api.ThreadPool;
import java.util.concurrent.Callable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.slf4j.MDC;

/** Publishes a call that returns what a task saw of its submitter's MDC. */
public final class LoggingConsumer implements BundleActivator {
    @Override
    public void start(BundleContext context) {
        ThreadPool pool = context.getService(context.getServiceReference(ThreadPool.class));
        Callable<String> call = () -> {
            MDC.put("request", "42");
            try {
                return pool.submit(() -> MDC.get("request")).get();
            } finally {
                MDC.clear();
            }
        };
        context.registerService(Callable.class, call, null);
    }

    @Override
    public void stop(BundleContext context) {}
}
