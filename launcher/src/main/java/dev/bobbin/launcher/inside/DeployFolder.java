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
import java.util.Optional;
import java.util.Set;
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
 * The same is done after the heap has been full, which can end File Install's thread or make it miss an edit.
 */
final class DeployFolder {
    static final String FILENAME = "felix.fileinstall.filename";

    private final Path folder;
    private final BundleContext context;
    private final ConfigurationAdmin configurations;
    private final Bundle framework;
    private final Bundle fileInstall;
    private Links seen;

    /** Stays set until File Install runs again, since stopping and starting it can fail for lack of memory too. */
    private boolean restartDue;

    /** Where the folder really is, and where the links in it lead. */
    private record Links(Path folder, Set<Path> targets) {}

    private DeployFolder(Path folder, Services services) throws InterruptedException {
        this.folder = folder;
        this.context = services.context();
        this.configurations = services.await(ConfigurationAdmin.class);
        this.framework = context.getBundle(0);
        this.fileInstall = services.bundle(Job.FILE_INSTALL);
        this.seen = links().orElse(new Links(folder, Set.of()));
    }

    /** Returns once the files that are there now have been installed. */
    static void watch(Path folder, Services services) throws BundleException, InterruptedException {
        DeployFolder watcher = new DeployFolder(folder, services);
        watcher.fileInstall.start();
        IgnoredFiles ignored = new IgnoredFiles(folder);
        ignored.look();
        new Thread(() -> watcher.keepLooking(ignored), "bobbin-deploy").start();
    }

    /** A thread of its own, since an executor's needs memory between two looks, and would end without it. */
    private void keepLooking(IgnoredFiles ignored) {
        while (framework.getState() == Bundle.ACTIVE) {
            try {
                Thread.sleep(Job.POLL_MILLIS);
                look(ignored);
            } catch (InterruptedException stopped) {
                return;
            } catch (OutOfMemoryError shortage) {
                restartDue |= fileInstall.getState() == Bundle.ACTIVE;
            }
        }
    }

    private void look(IgnoredFiles ignored) {
        try {
            reviveFileInstall();
            followLinks();
            ignored.look();
        } catch (RuntimeException e) {
            if (framework.getState() == Bundle.ACTIVE) {
                System.getLogger(Job.LOGGER).log(Level.WARNING, "Could not look at " + folder, e);
            }
        }
    }

    private void reviveFileInstall() {
        restartDue |= !hasWatcherThread() && fileInstall.getState() == Bundle.ACTIVE;
        if (restartDue && framework.getState() == Bundle.ACTIVE) {
            try {
                fileInstall.stop();
                fileInstall.start();
                restartDue = false;
                System.getLogger(Job.LOGGER)
                        .log(Level.WARNING, "File Install may have missed an edit, and was started again");
            } catch (BundleException | RuntimeException stillShort) {
                // The next look tries again.
            }
        }
    }

    private static boolean hasWatcherThread() {
        Thread[] threads = new Thread[2 * Thread.activeCount()];
        int count = Thread.enumerate(threads);
        return Stream.of(threads)
                .limit(count)
                .anyMatch(thread -> thread.getName().startsWith("fileinstall-"));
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
