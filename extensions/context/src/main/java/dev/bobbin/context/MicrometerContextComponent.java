package dev.bobbin.context;

import dev.bobbin.spi.ContextProvider;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** The bridge in OSGi, where it also carries each {@link ThreadLocalAccessor} that is published as a service. */
@Component(service = ContextProvider.class)
public final class MicrometerContextComponent extends MicrometerContextProvider {
    /** Static, so that the registry is first used here and not by the superclass. */
    private static final ContextRegistry SHARED = sharedRegistry();

    /** SLF4J may be installed after a pool is made, though not after the bundle that uses it starts. */
    private final SynchronousBundleListener onBundleStart = event -> {
        if (event.getType() == BundleEvent.STARTING) {
            lookForSlf4j();
        }
    };

    @Activate
    void activate(BundleContext context) {
        context.addBundleListener(onBundleStart);
    }

    @Deactivate
    void deactivate(BundleContext context) {
        context.removeBundleListener(onBundleStart);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    synchronized void addAccessor(ThreadLocalAccessor<?> accessor) {
        SHARED.registerThreadLocalAccessor(accessor);
    }

    synchronized void removeAccessor(ThreadLocalAccessor<?> accessor) {
        // A newer accessor may have taken over the key.
        if (SHARED.getThreadLocalAccessors().contains(accessor)) {
            SHARED.removeThreadLocalAccessor(accessor.key());
        }
    }

    /**
     * The registry fills itself from the context class loader on first use. That loader is usually the host's, whose
     * accessors implement another copy of the interface and would fail the registry's initialisation for good.
     */
    private static ContextRegistry sharedRegistry() {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(ContextRegistry.class.getClassLoader());
        try {
            return ContextRegistry.getInstance();
        } finally {
            thread.setContextClassLoader(previous);
        }
    }
}
