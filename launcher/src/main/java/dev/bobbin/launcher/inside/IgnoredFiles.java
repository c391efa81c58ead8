package dev.bobbin.launcher.inside;

import java.io.File;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.osgi.framework.Constants;

/**
 * Reports the files in {@code deploy/} that were meant to take effect and would be passed over without a word: a jar
 * that is not a bundle, and a pool's file whose name is slightly off.
 */
final class IgnoredFiles {
    static final String POOL_FILE = "dev\\.bobbin\\.pool([-~].*)?\\.(cfg|config)";
    static final String NAMING = "a pool's file is called dev.bobbin.pool-NAME.cfg";

    private static final String JAR = "[^.].*\\.jar";

    /** Notepad adds the {@code .txt}. Other endings, such as {@code .off}, are taken to be meant. */
    private static final String LIKE_A_POOL_FILE = "(?i)dev\\.bobbin\\.pool.*\\.cfg(\\.txt)?";

    private final File folder;
    private final Set<Version> checked = new HashSet<>();
    private Set<Version> seen;

    private record Version(File file, long length, long modified) {}

    IgnoredFiles(Path folder) {
        this.folder = folder.toFile();
        this.seen = list();
    }

    /** Checks each file once, when it is as it was at the last look: one that is being copied is not damaged. */
    void look() {
        Set<Version> now = list();
        checked.retainAll(now);
        for (Version version : now) {
            if (seen.contains(version) && checked.add(version)) {
                check(version.file());
            }
        }
        seen = now;
    }

    private Set<Version> list() {
        Set<Version> versions = new HashSet<>();
        File[] files = folder.listFiles(file -> (file.getName().matches(JAR) || isMisnamed(file)) && file.isFile());
        for (File file : files == null ? new File[0] : files) {
            versions.add(new Version(file, file.length(), file.lastModified()));
        }
        return versions;
    }

    private static boolean isMisnamed(File file) {
        return file.getName().matches(LIKE_A_POOL_FILE) && !file.getName().matches(POOL_FILE);
    }

    /** Returns why a file that was meant to take effect will not. */
    static Optional<String> cause(File file) {
        if (isMisnamed(file)) {
            return Optional.of(NAMING);
        } else if (!file.getName().matches(JAR)) {
            return Optional.empty();
        }
        try (JarFile jar = new JarFile(file)) {
            Manifest manifest = jar.getManifest();
            return manifest == null || manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME) == null
                    ? Optional.of("it is not a bundle, as its manifest has no " + Constants.BUNDLE_SYMBOLICNAME)
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.of("it cannot be read as a jar: " + e.getMessage());
        }
    }

    private static void check(File file) {
        cause(file)
                .ifPresent(
                        cause -> System.getLogger(Job.LOGGER).log(Level.WARNING, file + " is not installed: " + cause));
    }
}
