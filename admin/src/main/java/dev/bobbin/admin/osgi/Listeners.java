package dev.bobbin.admin.osgi;

import dev.bobbin.admin.internal.Mailboxes;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.runtime.Describe;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Gives each {@link PoolEventListener} service a mailbox. */
final class Listeners extends ServiceTracker<PoolEventListener, PoolEventListener> {
    private final Mailboxes mailboxes;

    Listeners(BundleContext context, Mailboxes mailboxes) {
        super(context, PoolEventListener.class, null);
        this.mailboxes = mailboxes;
    }

    @Override
    public @Nullable PoolEventListener addingService(ServiceReference<PoolEventListener> reference) {
        Bundle bundle = reference.getBundle();
        if (bundle == null) {
            return null;
        }
        PoolEventListener listener = new Lazy(reference);
        mailboxes.add(listener, "The event listener of " + Describe.name(bundle));
        return listener;
    }

    @Override
    public void removedService(ServiceReference<PoolEventListener> reference, PoolEventListener listener) {
        mailboxes.remove(listener);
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
