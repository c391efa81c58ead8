package dev.bobbin.admin.osgi;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.runtime.PoolProperties;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Finds the pool files that File Install cannot read, such as one with {@code core=${core}}. It only logs those, and
 * Configuration Admin hears nothing, so the pool would be missing, or its edit lost, with no word in any list.
 */
final class UnreadableFiles {
    /** A file as it was at one look. It is read again only when this differs. */
    private record Version(File file, long modified, long length, boolean readable) {}

    private final FileInstall fileInstall;
    private final Supplier<List<File>> folders;
    private final Consumer<Map<String, String>> report;

    /** Why each file cannot be read; empty for one that can. */
    @GuardedBy("this")
    private Map<Version, String> causes = Map.of();

    /** {@code report} is given the cause for each unreadable file, by its URI, after each look. */
    UnreadableFiles(FileInstall fileInstall, Supplier<List<File>> folders, Consumer<Map<String, String>> report) {
        this.fileInstall = fileInstall;
        this.folders = folders;
        this.report = report;
    }

    /** Looks at the files, and returns what it has reported. */
    synchronized Map<String, String> look() {
        Map<Version, String> now = new HashMap<>();
        Map<String, String> unreadable = new HashMap<>();
        for (File file : poolFiles()) {
            Version version = new Version(file, file.lastModified(), file.length(), file.canRead());
            String cause = causes.get(version);
            if (cause == null && fileInstall.isRunning()) {
                cause = whyUnreadable(file);
            }
            if (cause != null) {
                now.put(version, cause);
                if (!cause.isEmpty()) {
                    unreadable.put(file.toURI().toString(), "File Install cannot read " + file + ": " + cause);
                }
            }
        }
        causes = now;
        report.accept(unreadable);
        return unreadable;
    }

    private List<File> poolFiles() {
        List<File> files = new ArrayList<>();
        for (File folder : folders.get()) {
            File[] found = PoolFiles.realFolder(folder)
                    .listFiles(file -> PoolProperties.isPoolFile(file.getName())
                            && file.isFile()
                            && FileInstall.isKeyValueFile(file.toPath()));
            files.addAll(found == null ? List.of() : List.of(found));
        }
        return files;
    }

    private String whyUnreadable(File file) {
        try {
            fileInstall.parse(Files.readAllBytes(file.toPath()));
            return "";
        } catch (NoSuchFileException deleted) {
            return "";
        } catch (IOException e) {
            return e.toString();
        } catch (IllegalArgumentException e) {
            return String.valueOf(e.getMessage());
        }
    }
}
