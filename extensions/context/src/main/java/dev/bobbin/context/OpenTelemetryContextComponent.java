package dev.bobbin.context;

import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.Traces;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/**
 * Publishes {@link OpenTelemetryContextProvider}, and does so anew when OpenTelemetry arrives, so that the pools that it
 * refused are tried again. Under the Java agent the runtime has a provider of its own.
 */
@Component(service = {})
public final class OpenTelemetryContextComponent {
    private final BundleContext context;
    private final BundleListener listener = this::bundleChanged;
    private @Nullable ServiceRegistration<ContextProvider> registration;
    private boolean waiting;

    /** Takes the context of this bundle. */
    @Activate
    public OpenTelemetryContextComponent(BundleContext context) {
        this.context = context;
    }

    @Activate
    synchronized void activate() {
        if (Traces.ofAgent().isEmpty()) {
            context.addBundleListener(listener);
            waiting = OpenTelemetryContextProvider.ofLibrary().isEmpty();
            publish();
        }
    }

    @Deactivate
    synchronized void deactivate() {
        context.removeBundleListener(listener);
        waiting = false;
        withdraw();
    }

    private void bundleChanged(BundleEvent event) {
        // The look may resolve bundles, so it is made under no lock.
        if (event.getType() == BundleEvent.RESOLVED
                && isWaiting()
                && OpenTelemetryContextProvider.ofLibrary().isPresent()) {
            arrived();
        }
    }

    private synchronized boolean isWaiting() {
        return waiting;
    }

    private synchronized void arrived() {
        if (waiting) {
            waiting = false;
            withdraw();
            publish();
        }
    }

    private void publish() {
        registration = context.registerService(ContextProvider.class, new OpenTelemetryContextProvider(), null);
    }

    private void withdraw() {
        if (registration != null) {
            registration.unregister();
            registration = null;
        }
    }
}
