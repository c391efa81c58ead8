package dev.bobbin.admin.osgi;

import static dev.bobbin.runtime.PoolRegistry.FACTORY_PID;

import dev.bobbin.admin.osgi.PoolFile.Saved;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Decides where a pool's changes are saved: in its file, by us or by the host, or by Configuration Admin alone. */
final class PoolFiles {
    /** The framework property that names the folder in which a pool without a file gets one. */
    private static final String FOLDER_PROPERTY = "dev.bobbin.config.dir";

    /** The framework property that names a pool which the host makes at each start, if no file defines it. */
    private static final String SUPPLIED_PROPERTY = "dev.bobbin.config.supplied";

    private static final Pattern NAMED_PID = Pattern.compile(Pattern.quote(FACTORY_PID) + "~([A-Za-z0-9._-]+)");
    private static final Duration WRITE_BACK_TIMEOUT = Duration.ofSeconds(10);
    private static final long WRITE_BACK_POLL_MILLIS = 10;

    private final @Nullable Path folder;
    private final FileInstall fileInstall;
    private final @Nullable String supplied;

    /** With a folder, files are taken to be all that lasts; without, Configuration Admin's own storage lasts too. */
    PoolFiles(@Nullable Path folder, FileInstall fileInstall, @Nullable String supplied) {
        this.folder = folder;
        this.fileInstall = fileInstall;
        this.supplied = supplied;
    }

    static PoolFiles of(BundleContext context, FileInstall fileInstall) {
        String folder = context.getProperty(FOLDER_PROPERTY);
        return new PoolFiles(
                folder == null ? null : Path.of(folder).toAbsolutePath().normalize(),
                fileInstall,
                context.getProperty(SUPPLIED_PROPERTY));
    }

    /** Returns a folder as File Install names it in the URIs of its files: with links followed. */
    static File realFolder(File folder) {
        try {
            return folder.getCanonicalFile();
        } catch (IOException e) {
            return folder.getAbsoluteFile();
        }
    }

    /** Returns the folders that hold pools' files. */
    List<File> folders() {
        return folder == null ? fileInstall.folders() : List.of(folder.toFile());
    }

    boolean exists(String pid) {
        return fileFor(pid).filter(Files::exists).isPresent();
    }

    /** Opens the file that a configuration without one is to get. */
    PoolFile openNew(String pid) throws InterruptedException {
        if (folder == null) {
            return edit -> Saved.lasting("Saved by Configuration Admin.");
        }
        Path file = fileFor(pid).orElse(null);
        if (file == null || Files.exists(file)) {
            return unwritten("the configuration " + pid + " did not come from a file");
        }
        if (isReadOnly(folder)) {
            return unwritten(folder + " is read-only");
        }
        try {
            LockedFile locked = LockedFile.lock(file);
            if (Files.exists(file)) {
                locked.close();
                throw new IllegalArgumentException("another process has just made " + file);
            }
            return new Written(file, locked, true);
        } catch (IOException e) {
            return unwritten(cannotWrite(file, e));
        }
    }

    /** Opens the file that a configuration came from. */
    PoolFile open(String uri) throws InterruptedException {
        try {
            Path file = new File(URI.create(uri)).toPath();
            Path real = file.toRealPath();
            if (isReadOnly(real)) {
                return unwritten(file + " is read-only");
            }
            if (fileInstall.writesBack()) {
                // The host will rewrite the file in any case, and two writers could damage it.
                FileTime before = Files.getLastModifiedTime(real);
                return edit -> awaitWriteBack(file, before);
            }
            return FileInstall.isKeyValueFile(file)
                    ? new Written(file, LockedFile.lock(real), false)
                    : unwritten(notKeyValue(file));
        } catch (IOException | IllegalArgumentException e) {
            return unwritten(cannotWrite(uri, e));
        }
    }

    /** Deletes a pool's file, if its URI is not empty. */
    Saved delete(String pool, String uri) throws InterruptedException {
        if (uri.isEmpty()) {
            return folder == null
                    ? Saved.lasting("Removed from Configuration Admin.")
                    : Saved.notLasting("it has no file, so whatever made it will make it again");
        }
        try {
            Path file = new File(URI.create(uri)).toPath();
            if (Files.exists(file) && isReadOnly(file)) {
                return Saved.notLasting(file + " is read-only");
            }
            // Without the lock, another process's edit could bring the file back.
            try (LockedFile unused = LockedFile.lock(file.toRealPath())) {
                Files.delete(file);
            }
            String removed = "Removed " + file + ".";
            return pool.equals(supplied)
                    ? new Saved(false, removed + " A restart brings the pool back, with default settings.")
                    : Saved.lasting(removed);
        } catch (IOException | IllegalArgumentException e) {
            return Saved.notLasting("cannot delete " + uri + " (" + e + ")");
        }
    }

    private Optional<Path> fileFor(String pid) {
        Matcher named = NAMED_PID.matcher(pid);
        return folder != null && named.matches()
                ? Optional.of(realFolder(folder.toFile()).toPath().resolve(FACTORY_PID + "-" + named.group(1) + ".cfg"))
                : Optional.empty();
    }

    private static Saved awaitWriteBack(Path file, FileTime before) {
        try {
            long start = System.nanoTime();
            while (Files.getLastModifiedTime(file).equals(before) || Files.size(file) == 0) {
                if (System.nanoTime() - start > WRITE_BACK_TIMEOUT.toNanos()) {
                    return Saved.notLasting("the host has not written it to " + file);
                }
                Thread.sleep(WRITE_BACK_POLL_MILLIS);
            }
            return Saved.lasting("Saved in " + file + ".");
        } catch (IOException e) {
            return Saved.notLasting(cannotWrite(file, e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Saved.notLasting("the host had not written it to " + file + " when the wait was interrupted");
        }
    }

    private static PoolFile unwritten(String cause) {
        return edit -> Saved.notLasting(cause);
    }

    private static String cannotWrite(Object file, Exception failure) {
        return "cannot write " + file + " (" + failure + ")";
    }

    private static String notKeyValue(Path file) {
        return file + " is not a file of key=value lines";
    }

    /** The superuser may write anything, but a file that nobody is allowed to write is not meant to be. */
    private static boolean isReadOnly(Path path) {
        PosixFileAttributeView posix = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        try {
            return !Files.isWritable(path)
                    || (posix != null
                            && !PosixFilePermissions.toString(
                                            posix.readAttributes().permissions())
                                    .contains("w"));
        } catch (IOException unreadable) {
            return true;
        }
    }

    /** A file of {@code key=value} lines that we write ourselves. */
    private final class Written implements PoolFile {
        private final Path file;
        private final LockedFile locked;
        private final boolean isNew;

        Written(Path file, LockedFile locked, boolean isNew) {
            this.file = file;
            this.locked = locked;
            this.isNew = isNew;
        }

        @Override
        public Saved save(Edit edit) {
            try {
                ConfigText text = new ConfigText(isNew ? new byte[0] : locked.read(), fileInstall.charset());
                if (text.isXml()) {
                    return Saved.notLasting(notKeyValue(file));
                }
                locked.write(text.edited(edit));
                return Saved.lasting("Saved in " + file + ".");
            } catch (IOException e) {
                return Saved.notLasting(cannotWrite(file, e));
            }
        }

        @Override
        public Optional<Map<String, Object>> properties() {
            try {
                return isNew ? Optional.empty() : fileInstall.parse(locked.read());
            } catch (IOException saveWillSaySo) {
                return Optional.empty();
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("File Install cannot read " + file + ": " + e.getMessage(), e);
            }
        }

        @Override
        public Optional<String> newUri() {
            return isNew ? Optional.of(file.toFile().toURI().toString()) : Optional.empty();
        }

        @Override
        public void close() {
            locked.close();
        }
    }
}
