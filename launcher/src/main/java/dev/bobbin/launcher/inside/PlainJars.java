package dev.bobbin.launcher.inside;

import java.io.File;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.osgi.framework.Constants;

/** Reports the jars in {@code deploy/} that are not bundles, which File Install passes over without a word. */
final class PlainJars {
    private final File folder;
    private final Set<Version> checked = new HashSet<>();
    private Set<Version> seen;

    private record Version(File jar, long length, long modified) {}

    PlainJars(Path folder) {
        this.folder = folder.toFile();
        this.seen = list();
    }

    /** Checks each jar once, when it is as it was at the last look: one that is being copied is not damaged. */
    void look() {
        Set<Version> now = list();
        checked.retainAll(now);
        for (Version version : now) {
            if (seen.contains(version) && checked.add(version)) {
                check(version.jar());
            }
        }
        seen = now;
    }

    private Set<Version> list() {
        Set<Version> versions = new HashSet<>();
        File[] jars = folder.listFiles(file -> file.getName().matches("[^.].*\\.jar") && file.isFile());
        for (File jar : jars == null ? new File[0] : jars) {
            versions.add(new Version(jar, jar.length(), jar.lastModified()));
        }
        return versions;
    }

    private static void check(File file) {
        try (JarFile jar = new JarFile(file)) {
            Manifest manifest = jar.getManifest();
            if (manifest == null || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null) {
                report(file, "it is not a bundle, as its manifest has no " + Constants.BUNDLE_SYMBOLICNAME);
            }
        } catch (IOException e) {
            report(file, "it cannot be read as a jar: " + e.getMessage());
        }
    }

    private static void report(File jar, String cause) {
        System.getLogger(Job.LOGGER).log(Level.WARNING, jar + " is not installed: " + cause);
    }
}
