package dev.bobbin.benchmarks.pools;

import dev.bobbin.benchmarks.harness.Await;
import dev.bobbin.benchmarks.harness.Build;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.launch.Framework;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** Felix, running the bundles of the built distribution inside the cell's JVM. It opens no socket. */
public final class Container implements AutoCloseable {
    /** Which of the distribution's bundles run. File Install and Gogo's console never do. */
    public enum Bundles {
        /** Only what pools need: nothing watches them. */
        BARE,
        /** Those that the launcher starts by default. */
        DEFAULT,
        /** The optional ones too. */
        ALL
    }

    private final Path storage = Files.createTempDirectory("bobbin-benchmark-");
    private final Framework framework = new Felix(Map.of(
            Constants.FRAMEWORK_STORAGE,
            storage.toString(),
            Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA,
            "org.osgi.service.cm;version=1.6.1"));

    /** Starts the framework and its bundles. */
    public Container(Bundles bundles) throws IOException, BundleException {
        framework.start();
        Path root = Build.current().distribution();
        List<Bundle> toStart = new ArrayList<>();
        for (Path jar : jars(root.resolve("bundles"))) {
            boolean watches = name(jar).matches("bobbin-(admin|shell|jmx).*");
            boolean interactive = name(jar).matches(".*(gogo.shell|fileinstall).*");
            if (!interactive && !(watches && bundles == Bundles.BARE)) {
                toStart.add(install(jar));
            }
        }
        for (Path jar : bundles == Bundles.ALL ? jars(root.resolve("optional")) : List.<Path>of()) {
            Bundle bundle = install(jar);
            // Their libraries need only resolve. Started, the Web Console's server would listen on a port.
            if (name(jar).startsWith("bobbin-")) {
                toStart.add(bundle);
            }
        }
        for (Bundle bundle : toStart) {
            bundle.start();
        }
    }

    /** Returns the framework's own context. */
    public BundleContext context() {
        return framework.getBundleContext();
    }

    /** Hands a pool's settings to Config Admin. The runtime publishes the pool a little later. */
    public Configuration configure(Map<String, String> settings) throws IOException {
        ConfigurationAdmin admin = context().getService(context().getServiceReference(ConfigurationAdmin.class));
        Configuration configuration = admin.createFactoryConfiguration("dev.bobbin.pool", "?");
        configuration.update(FrameworkUtil.asDictionary(settings));
        return configuration;
    }

    /** Waits for a service and gets it as a consumer bundle of its own, so that a pool comes as a lease. */
    <T> T consume(Class<T> type, String filter) throws IOException, BundleException {
        Manifest manifest = new Manifest();
        Attributes headers = manifest.getMainAttributes();
        headers.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        headers.putValue(Constants.BUNDLE_MANIFESTVERSION, "2");
        headers.putValue(Constants.BUNDLE_SYMBOLICNAME, "dev.bobbin.benchmarks.consumer");
        ByteArrayOutputStream jar = new ByteArrayOutputStream();
        new JarOutputStream(jar, manifest).close();
        Bundle consumer = context().installBundle("consumer", new ByteArrayInputStream(jar.toByteArray()));
        consumer.start();
        BundleContext context = consumer.getBundleContext();
        Await.until(() -> find(context, type, filter).isPresent(), () -> "No service matches " + filter);
        return context.getService(find(context, type, filter).orElseThrow());
    }

    @Override
    public void close() throws BundleException, IOException {
        framework.stop();
        Await.until(() -> framework.getState() == Bundle.RESOLVED, () -> "Felix did not stop");
        try (Stream<Path> files = Files.walk(storage)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static <T> Optional<ServiceReference<T>> find(BundleContext context, Class<T> type, String filter) {
        try {
            return context.getServiceReferences(type, filter).stream().findFirst();
        } catch (InvalidSyntaxException e) {
            throw new IllegalArgumentException(e);
        }
    }

    /** The location is the file's name, so that a jar in several folders is installed once. */
    private Bundle install(Path jar) throws IOException, BundleException {
        return context().installBundle(name(jar), Files.newInputStream(jar));
    }

    private static List<Path> jars(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> name(file).endsWith(".jar")).sorted().toList();
        }
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }
}
