package dev.bobbin.launcher.inside;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.util.tracker.ServiceTracker;

/** Looks up the services that the launcher cannot do without, and keeps them while it runs. */
record Services(BundleContext context) {
    private static final long PATIENCE_MILLIS = 30_000;

    <T> T await(Class<T> type) throws InterruptedException {
        return await(type, null);
    }

    <T> T await(Class<T> type, @Nullable String condition) throws InterruptedException {
        String filter =
                "(&(" + Constants.OBJECTCLASS + "=" + type.getName() + ")" + Objects.toString(condition, "") + ")";
        ServiceTracker<T, T> tracker;
        try {
            tracker = new ServiceTracker<>(context, context.createFilter(filter), null);
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(e);
        }
        tracker.open();
        T service = tracker.waitForService(PATIENCE_MILLIS);
        if (service == null) {
            throw new IllegalStateException("No service matches " + filter + "; is a bundle missing from bundles/?");
        }
        return service;
    }
}
