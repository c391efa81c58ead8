package dev.bobbin.itests.harness;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.ThreadPool;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.FrameworkWiring;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.log.LogReaderService;

/** A running framework, and the steps that tests take in it. */
public final class Container implements AutoCloseable {
    /** How long a test waits for something that should happen. */
    public static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Launch launch;
    private final BundleContext context;
    private final Queue<String> log = new ConcurrentLinkedQueue<>();

    Container(Launch launch) {
        this.launch = launch;
        this.context = launch.container().getSystemBundle().getBundleContext();
        service(LogReaderService.class).addLogListener(entry -> {
            if (!entry.getLoggerName().startsWith("Events.") || entry.getException() != null) {
                log.add(entry.getLogLevel() + " " + entry.getMessage() + Objects.toString(entry.getException(), ""));
            }
        });
    }

    /** Starts a wait that polls often, on the calling thread, for as long as {@link #PATIENCE}. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }

    /** Returns the system bundle's context. */
    public BundleContext context() {
        return context;
    }

    /** Returns the folder that File Install watches. */
    public Path deploy() {
        return launch.deploy();
    }

    /** Returns the Log Service's entries so far, each as its level and its message. */
    public List<String> log() {
        return List.copyOf(log);
    }

    /** Returns an installed bundle. */
    public Bundle bundle(String symbolicName) {
        return Arrays.stream(context.getBundles())
                .filter(bundle -> symbolicName.equals(bundle.getSymbolicName()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(symbolicName + " is not installed"));
    }

    /** Installs and starts a bundle that the test has made. */
    public Bundle install(TestBundle made) throws BundleException, IOException {
        Bundle bundle = context.installBundle("test:" + made.name(), made.open());
        bundle.start();
        return bundle;
    }

    /** Installs and starts a bundle from the class path. */
    public Bundle install(String symbolicName) throws BundleException {
        Bundle bundle = context.installBundle(Launch.locationOf(symbolicName));
        bundle.start();
        return bundle;
    }

    /** Refreshes bundles, and waits until that is over. */
    public void refresh(Bundle... bundles) throws Exception {
        CompletableFuture<FrameworkEvent> refreshed = new CompletableFuture<>();
        context.getBundle().adapt(FrameworkWiring.class).refreshBundles(List.of(bundles), refreshed::complete);
        refreshed.get(PATIENCE.toSeconds(), SECONDS);
    }

    /** Waits for a service and returns it. */
    public <T> T service(Class<T> type) {
        return type.cast(service(context, type.getName(), null));
    }

    /** Waits for a service that matches a filter and returns it. */
    public <T> T service(Class<T> type, String filter) {
        return type.cast(service(context, type.getName(), filter));
    }

    /** Waits for a pool and returns the system bundle's lease on it. */
    public ThreadPool pool(String name) {
        return pool(context.getBundle(), name);
    }

    /** Waits for a pool and returns a bundle's lease on it. */
    public ThreadPool pool(Bundle consumer, String name) {
        return (ThreadPool) service(consumer.getBundleContext(), ThreadPool.class.getName(), named(name));
    }

    /** Returns a pool's service if it is published now. */
    public Optional<ServiceReference<?>> published(String name) {
        return find(ThreadPool.class.getName(), named(name));
    }

    /** Returns the status of a configured pool, once all changes so far have been dealt with. */
    public PoolInfo info(String name) {
        awaitApplied();
        return service(PoolAdmin.class).pool(name).orElseThrow(() -> new AssertionError("No pool " + name));
    }

    /** Returns the configuration that the file {@code dev.bobbin.pool-NAME.cfg} would make. */
    public Configuration configuration(String name) throws IOException {
        return service(ConfigurationAdmin.class).getFactoryConfiguration("dev.bobbin.pool", name, "?");
    }

    /** Replaces a pool's settings, given as {@code "key=value"}, and does not wait for the result. */
    public void store(String name, String... settings) throws IOException {
        Map<String, Object> properties = new HashMap<>();
        for (String setting : settings) {
            String[] keyAndValue = setting.split("=", 2);
            properties.put(keyAndValue[0], keyAndValue[1]);
        }
        configuration(name).update(FrameworkUtil.asDictionary(properties));
    }

    /** Replaces a pool's settings, given as {@code "key=value"}, and waits until they are applied or refused. */
    public void configure(String name, String... settings) throws IOException {
        store(name, settings);
        awaitApplied();
    }

    /** Waits until the runtime has dealt with every configuration and part so far. */
    public void awaitApplied() {
        // By reflection, since the service's type is not the test's when the API bundle is installed.
        Object admin = service(context, PoolAdmin.class.getName(), null);
        try {
            Class<?> type = admin.getClass().getClassLoader().loadClass(PoolAdmin.class.getName());
            if (!(Boolean) type.getMethod("awaitApplied", Duration.class).invoke(admin, PATIENCE)) {
                throw new AssertionError("The runtime is still busy after " + PATIENCE);
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        launch.stop();
    }

    private Object service(BundleContext user, String type, @Nullable String filter) {
        return await().alias(type + " " + Objects.toString(filter, ""))
                .until(() -> find(type, filter).<Object>map(user::getService), Optional::isPresent)
                .orElseThrow();
    }

    private Optional<ServiceReference<?>> find(String type, @Nullable String filter) {
        try {
            ServiceReference<?>[] found = context.getAllServiceReferences(type, filter);
            return found == null ? Optional.empty() : Arrays.stream(found).max(ServiceReference::compareTo);
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    private static String named(String pool) {
        return "(" + ThreadPool.NAME_PROPERTY + "=" + pool.replaceAll("[\\\\*()]", "\\\\$0") + ")";
    }
}
