package dev.bobbin.launcher.inside;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/**
 * Runs File Install on {@code deploy/}, and has it read the folder afresh when a symbolic link is swapped. Left alone,
 * it would stay with the folder that a link named at the start, and miss a new file of the old one's size and time.
 */
final class DeployFolder {
    static final String FILENAME = "felix.fileinstall.filename";

    private final Path folder;
    private final BundleContext context;
    private final ConfigurationAdmin configurations;
    private final Bundle fileInstall;
    private Links seen;

    /** Where the folder really is, and where the links in it lead. */
    private record Links(Path folder, Set<Path> targets) {}

    private DeployFolder(Path folder, Services services) throws InterruptedException {
        this.folder = folder;
        this.context = services.context();
        this.configurations = services.await(ConfigurationAdmin.class);
        this.fileInstall = services.bundle(Job.FILE_INSTALL);
        this.seen = links().orElse(new Links(folder, Set.of()));
    }

    /** Returns once the files that are there now have been installed. */
    static void watch(Path folder, Services services) throws BundleException, InterruptedException {
        DeployFolder watcher = new DeployFolder(folder, services);
        watcher.fileInstall.start();
        IgnoredFiles ignored = new IgnoredFiles(folder);
        ignored.look();
        ScheduledExecutorService timer =
                Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "bobbin-deploy"));
        for (Runnable look : List.<Runnable>of(watcher::followLinks, ignored::look)) {
            timer.scheduleWithFixedDelay(look, Job.POLL_MILLIS, Job.POLL_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void followLinks() {
        Links before = seen;
        seen = links().orElse(before);
        if (seen.equals(before) || fileInstall.getState() != Bundle.ACTIVE) {
            return;
        }
        try {
            fileInstall.stop();
            try {
                moveConfigurations(before.folder(), seen.folder());
                if (!before.folder().equals(seen.folder())) {
                    uninstallBundles(before.folder());
                }
            } finally {
                fileInstall.start();
            }
        } catch (BundleException | IOException | InvalidSyntaxException | RuntimeException e) {
            System.getLogger(Job.LOGGER).log(Level.WARNING, "Could not read " + folder + " again", e);
        }
    }

    /** Is empty while the folder is missing or an update is half done; the next look will tell. */
    private Optional<Links> links() {
        try (Stream<Path> entries = Files.list(folder)) {
            Set<Path> targets = new HashSet<>();
            for (Path link :
                    entries.filter(Files::isSymbolicLink).filter(Files::exists).toList()) {
                targets.add(link.toRealPath());
            }
            return Optional.of(new Links(folder.toRealPath(), targets));
        } catch (IOException | UncheckedIOException e) {
            return Optional.empty();
        }
    }

    /** A pool whose file is in both folders keeps its configuration, and so keeps running. */
    private void moveConfigurations(Path from, Path to) throws IOException, InvalidSyntaxException {
        Configuration[] fromFiles = configurations.listConfigurations("(" + FILENAME + "=*)");
        for (Configuration configuration : fromFiles == null ? new Configuration[0] : fromFiles) {
            Dictionary<String, Object> properties = configuration.getProperties();
            File file = new File(URI.create(properties.get(FILENAME).toString()));
            if (!from.toFile().equals(file.getParentFile())) {
                continue;
            }
            File successor = to.resolve(file.getName()).toFile();
            // File Install marks the configuration of a read-only file, and will again.
            configuration.removeAttributes(Configuration.ConfigurationAttribute.READ_ONLY);
            if (successor.exists()) {
                properties.put(FILENAME, successor.toURI().toString());
                configuration.updateIfDifferent(properties);
            } else {
                configuration.delete();
            }
        }
    }

    private void uninstallBundles(Path from) throws BundleException {
        String prefix = new File(from.toFile(), "x").toURI().resolve(".").toString();
        for (Bundle bundle : context.getBundles()) {
            if (bundle.getLocation().startsWith(prefix)) {
                bundle.uninstall();
            }
        }
    }
}
