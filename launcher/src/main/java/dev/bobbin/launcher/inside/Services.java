package dev.bobbin.launcher.inside;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ManagedService;
import org.osgi.util.tracker.ServiceTracker;

/** Looks up the services that the launcher cannot do without, and keeps them while it runs. */
record Services(BundleContext context) {
    private static final long PATIENCE_MILLIS = 30_000;

    <T> T await(Class<T> type) throws InterruptedException {
        return await(type, null);
    }

    <T> T await(Class<T> type, @Nullable String condition) throws InterruptedException {
        return await(track(type, condition), type);
    }

    /** Keeps a service only while it is used. */
    <T> void use(Class<T> type, User<T> user) throws InterruptedException {
        ServiceTracker<T, T> tracker = track(type, null);
        try {
            user.use(await(tracker, type));
        } finally {
            tracker.close();
        }
    }

    Bundle bundle(String symbolicName) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> symbolicName.equals(bundle.getSymbolicName()))
                .findAny()
                .orElseThrow(() -> new IllegalStateException(symbolicName + " is missing from bundles/"));
    }

    /** Waits for the updates made so far. Configuration Admin delivers in order, so a new target hears last. */
    void awaitConfigurations() throws InterruptedException {
        CountDownLatch delivered = new CountDownLatch(1);
        ServiceRegistration<ManagedService> target = context.registerService(
                ManagedService.class,
                unused -> delivered.countDown(),
                FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_PID, Services.class.getName())));
        delivered.await();
        target.unregister();
    }

    private <T> ServiceTracker<T, T> track(Class<T> type, @Nullable String condition) {
        String filter =
                "(&(" + Constants.OBJECTCLASS + "=" + type.getName() + ")" + Objects.toString(condition, "") + ")";
        try {
            ServiceTracker<T, T> tracker = new ServiceTracker<>(context, context.createFilter(filter), null);
            tracker.open();
            return tracker;
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static <T> T await(ServiceTracker<T, T> tracker, Class<T> type) throws InterruptedException {
        T service = tracker.waitForService(PATIENCE_MILLIS);
        if (service == null) {
            throw new IllegalStateException("There is no " + type.getName() + "; is a bundle missing from bundles/?");
        }
        return service;
    }

    interface User<T> {
        void use(T service) throws InterruptedException;
    }
}
