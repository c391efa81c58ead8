package dev.bobbin.admin.osgi;

import dev.bobbin.admin.Mailbox;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.runtime.Describe;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Gives each {@link PoolEventListener} service a mailbox. */
final class Listeners extends ServiceTracker<PoolEventListener, Mailbox> {
    private final Executor threads;
    private final Consumer<String> warnings;

    Listeners(BundleContext context, Executor threads, Consumer<String> warnings) {
        super(context, PoolEventListener.class, null);
        this.threads = threads;
        this.warnings = warnings;
    }

    void post(PoolEvent event) {
        getTracked().values().forEach(mailbox -> mailbox.post(event));
    }

    @Override
    public @Nullable Mailbox addingService(ServiceReference<PoolEventListener> reference) {
        Bundle bundle = reference.getBundle();
        if (bundle == null) {
            return null;
        }
        String prefix = "The event listener of " + Describe.name(bundle) + " ";
        return new Mailbox(new Lazy(reference), threads, warning -> warnings.accept(prefix + warning));
    }

    @Override
    public void removedService(ServiceReference<PoolEventListener> reference, Mailbox mailbox) {
        mailbox.close();
        context.ungetService(reference);
    }

    /** Gets the service at its first event: a component that needs PoolAdmin cannot be made while that is being made. */
    private final class Lazy implements PoolEventListener {
        private final ServiceReference<PoolEventListener> reference;
        private @Nullable PoolEventListener service;

        Lazy(ServiceReference<PoolEventListener> reference) {
            this.reference = reference;
        }

        @Override
        public void onEvent(PoolEvent event) {
            if (service == null) {
                service = context.getService(reference);
            }
            if (service != null) {
                service.onEvent(event);
            }
        }
    }
}
