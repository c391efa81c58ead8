package dev.bobbin.admin.osgi;

import static dev.bobbin.runtime.PoolRegistry.FACTORY_PID;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** Keeps the pools' files in step with their changes. Trouble with a file never stops a change; it only will not last. */
final class PoolFiles {
    /** The framework property that names the folder in which a pool without a file gets one. */
    private static final String FOLDER_PROPERTY = "dev.bobbin.config.dir";

    /** The framework property that names a pool which the host makes at each start, if no file defines it. */
    private static final String SUPPLIED_PROPERTY = "dev.bobbin.config.supplied";

    private static final String ENCODING_PROPERTY = "felix.fileinstall.configEncoding";
    private static final Pattern NAMED_PID = Pattern.compile(Pattern.quote(FACTORY_PID) + "~([A-Za-z0-9._-]+)");

    /** Whether a change will survive a restart, that in words, and the URI of the file made for it, or empty. */
    record Saved(boolean lasting, String message, String newFile) {
        static Saved lasting(String message) {
            return new Saved(true, message, "");
        }

        static Saved passing(String cause) {
            return new Saved(false, "This will not last beyond a restart: " + cause + ".", "");
        }
    }

    private final @Nullable Path folder;
    private final Charset charset;
    private final @Nullable String supplied;

    /** With a folder, files are taken to be all that lasts; without, Configuration Admin's own storage lasts too. */
    PoolFiles(@Nullable Path folder, Charset charset, @Nullable String supplied) {
        this.folder = folder;
        this.charset = charset;
        this.supplied = supplied;
    }

    static PoolFiles of(BundleContext context) {
        String folder = context.getProperty(FOLDER_PROPERTY);
        String encoding = context.getProperty(ENCODING_PROPERTY);
        return new PoolFiles(
                folder == null ? null : Path.of(folder).toAbsolutePath().normalize(),
                encoding == null ? ISO_8859_1 : Charset.forName(encoding),
                context.getProperty(SUPPLIED_PROPERTY));
    }

    boolean exists(String pid) {
        return fileFor(pid).filter(Files::exists).isPresent();
    }

    /** Gives a configuration that has no file one with these settings. */
    Saved create(String pid, Map<String, String> settings) {
        if (folder == null) {
            return Saved.lasting("Saved by Configuration Admin.");
        }
        Path file = fileFor(pid).orElse(null);
        if (file == null || Files.exists(file)) {
            return Saved.passing("the configuration " + pid + " did not come from a file");
        }
        if (isReadOnly(folder)) {
            return Saved.passing(folder + " is read-only");
        }
        try {
            replace(file, new ConfigText(new byte[0], charset).edited(new Edit(settings, Set.of())));
            return new Saved(
                    true,
                    "Saved in " + file + ".",
                    file.toFile().getAbsoluteFile().toURI().toString());
        } catch (IOException e) {
            return Saved.passing("cannot write " + file + " (" + e + ")");
        }
    }

    Saved edit(String uri, Edit edit) {
        return change(uri, file -> {
            ConfigText text = new ConfigText(Files.readAllBytes(file), charset);
            if (text.isXml() || !file.toString().matches("(?s).*\\.(cfg|config)")) {
                return Saved.passing(file + " is not a file of key=value lines");
            }
            replace(file.toRealPath(), text.edited(edit));
            return Saved.lasting("Saved in " + file + ".");
        });
    }

    /** Deletes a pool's file, if its URI is not empty. */
    Saved delete(String pool, String uri) {
        if (uri.isEmpty()) {
            return folder == null
                    ? Saved.lasting("Removed from Configuration Admin.")
                    : Saved.passing("it has no file, so whatever made it will make it again");
        }
        return change(uri, file -> {
            Files.delete(file);
            String removed = "Removed " + file + ".";
            return pool.equals(supplied)
                    ? new Saved(false, removed + " A restart brings the pool back, with default settings.", "")
                    : Saved.lasting(removed);
        });
    }

    private static Saved change(String uri, FileChange change) {
        try {
            Path file = new File(URI.create(uri)).toPath();
            return Files.exists(file) && isReadOnly(file) ? Saved.passing(file + " is read-only") : change.make(file);
        } catch (IOException | IllegalArgumentException e) {
            return Saved.passing("cannot change " + uri + " (" + e + ")");
        }
    }

    private Optional<Path> fileFor(String pid) {
        Matcher named = NAMED_PID.matcher(pid);
        return folder != null && named.matches()
                ? Optional.of(folder.resolve(FACTORY_PID + "-" + named.group(1) + ".cfg"))
                : Optional.empty();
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

    /** Writes beside the file and renames, so that no reader and no crash finds half of it. */
    private static void replace(Path file, byte[] content) throws IOException {
        Path draft = file.resolveSibling("." + file.getFileName() + ".tmp");
        if (!Files.isWritable(file.toAbsolutePath().getParent())) {
            Files.write(file, content);
            return;
        }
        try {
            if (Files.exists(file)) {
                Files.copy(file, draft, COPY_ATTRIBUTES, REPLACE_EXISTING);
            }
            Files.write(draft, content);
            try {
                Files.move(draft, file, ATOMIC_MOVE);
            } catch (IOException cannotBeRenamedOver) {
                // Such as a single file mounted into a container.
                Files.write(file, content);
            }
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private interface FileChange {
        Saved make(Path file) throws IOException;
    }
}
