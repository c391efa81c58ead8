package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.io.IOException;
import java.io.InputStream;
import java.lang.System.Logger.Level;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.apache.felix.framework.Felix;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.launch.Framework;

/**
 * One run of the framework. All that it stores is in a temporary folder of its own, so launchers can share a
 * distribution, and nothing but {@code deploy/} carries over to the next run.
 */
final class Container {
    private final List<Path> bundles;
    private final Options options;
    private final Map<String, String> jobProperties;
    private @Nullable Presence presence;
    private @Nullable Framework framework;
    private volatile boolean stopping;

    Container(Distribution distribution, Options options, Map<String, String> jobProperties) throws IOException {
        this.bundles = distribution.bundles(options.optionalFolders());
        this.options = options;
        this.jobProperties = jobProperties;
    }

    /** Runs the framework until the job has ended or the framework is stopped, and returns the exit status. */
    int run() throws IOException, BundleException {
        // For Ctrl-C and SIGTERM.
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "bobbin-shutdown"));
        try {
            return startAndWait();
        } finally {
            stop();
        }
    }

    private int startAndWait() throws IOException, BundleException {
        CompletableFuture<Integer> status = new CompletableFuture<>();
        synchronized (this) {
            if (stopping) {
                return 0;
            }
            Framework started = start();
            IntSupplier job = findJob(started.getBundleContext());
            inBackground("bobbin-job", () -> status.complete(runJob(job, started)));
            inBackground("bobbin-await-stop", () -> {
                awaitStop(started);
                status.complete(0);
            });
        }
        return status.join();
    }

    /** Stops the framework, which drains the pools. A start that is under way finishes first. */
    private synchronized void stop() {
        if (stopping) {
            return;
        }
        stopping = true;
        try {
            if (framework != null) {
                framework.stop();
                awaitStop(framework);
            }
            if (presence != null) {
                presence.close();
            }
        } catch (BundleException | IOException e) {
            System.getLogger(Job.LOGGER).log(Level.WARNING, "Could not stop cleanly", e);
        }
    }

    private Framework start() throws IOException, BundleException {
        if (options.usesHome()) {
            prepare(options.home().resolve("deploy"));
        }
        presence = Presence.open(options);
        Path scratch = presence.scratch();
        Path deploy = options.usesHome()
                ? options.home().resolve("deploy")
                : Files.createDirectory(scratch.resolve("deploy"));
        Map<String, Object> properties = FrameworkSettings.of(scratch, deploy);
        properties.putAll(options.frameworkProperties());
        properties.putAll(jobProperties);
        boolean startsWithPax = PaxLogging.isIn(bundles.get(0));
        if (startsWithPax) {
            properties.putAll(PaxLogging.settings(scratch));
        }
        framework = new Felix(properties);
        framework.start();
        BundleContext context = framework.getBundleContext();
        for (ServerSocketChannel socket : presence.sockets()) {
            context.registerService(
                    ServerSocketChannel.class, socket, FrameworkUtil.asDictionary(Map.of(Job.SHELL_SOCKET, true)));
        }
        List<Bundle> installed = new ArrayList<>();
        for (Path jar : bundles) {
            try (InputStream content = Files.newInputStream(jar)) {
                installed.add(context.installBundle(jar.toUri().toString(), content));
            }
        }
        if (startsWithPax) {
            PaxLogging.printTo(System.err, installed.get(0), context);
        }
        for (Bundle bundle : installed) {
            // The job starts File Install, so that what is deployed finds everything else running.
            boolean isFragment = bundle.getHeaders().get(Constants.FRAGMENT_HOST) != null;
            if (!isFragment && !Job.FILE_INSTALL.equals(bundle.getSymbolicName())) {
                bundle.start();
            }
        }
        return framework;
    }

    private static void prepare(Path deploy) throws IOException {
        if (Files.isDirectory(deploy)) {
            return;
        }
        for (Path path = deploy; path != null; path = path.getParent()) {
            if (Files.exists(path) && !Files.isDirectory(path)) {
                throw new IOException(path + " is not a folder");
            }
        }
        try {
            Files.createDirectories(deploy);
        } catch (IOException e) {
            System.getLogger(Job.LOGGER).log(Level.WARNING, "Cannot create " + deploy + "; --home names another place");
        }
    }

    private static IntSupplier findJob(BundleContext context) {
        return context.getService(context.getServiceReference(IntSupplier.class));
    }

    private static int runJob(IntSupplier job, Framework framework) {
        try {
            return job.getAsInt();
        } catch (RuntimeException | Error e) {
            // A job that has the framework stopped under it has not failed.
            if (framework.getState() != Bundle.ACTIVE) {
                return 0;
            }
            System.getLogger(Job.LOGGER).log(Level.ERROR, "The launcher failed", e);
            return 1;
        }
    }

    static void inBackground(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
    }

    private static void awaitStop(Framework framework) {
        try {
            framework.waitForStop(0);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
