package dev.bobbin.itests.extensions;

import dev.bobbin.api.ThreadPool;
import io.micrometer.context.ThreadLocalAccessor;
import java.util.concurrent.Callable;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Publishes an accessor for its thread-local, and a call that returns what a task saw of that. */
public final class TenantConsumer implements BundleActivator, ThreadLocalAccessor<String> {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    @Override
    public void start(BundleContext context) {
        context.registerService(ThreadLocalAccessor.class, this, null);
        ThreadPool pool = context.getService(context.getServiceReference(ThreadPool.class));
        Callable<String> call = () -> {
            TENANT.set("acme");
            try {
                return pool.submit(TENANT::get).get();
            } finally {
                TENANT.remove();
            }
        };
        context.registerService(Callable.class, call, null);
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public Object key() {
        return "tenant";
    }

    @Override
    public String getValue() {
        return TENANT.get();
    }

    @Override
    public void setValue(String tenant) {
        TENANT.set(tenant);
    }

    @Override
    public void setValue() {
        TENANT.remove();
    }
}
