package dev.bobbin.launcher.inside;

import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.bundle.Header;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;

/** Offers the launcher its {@link Job}, and forwards the Log Service to it. */
@Header(name = Constants.BUNDLE_ACTIVATOR, value = "${@class}")
public final class Activator implements BundleActivator {
    private @Nullable LogForwarder log;

    @Override
    public void start(BundleContext context) throws InterruptedException {
        log = LogForwarder.attach(context);
        context.registerService(IntSupplier.class, new Job(context), null);
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        if (log != null) {
            log.flush();
        }
    }
}
