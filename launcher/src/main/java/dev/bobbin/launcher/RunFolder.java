package dev.bobbin.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A folder that a launcher keeps while it runs, called {@code .bobbin-HOME-PID-RANDOM}. Only its user can open it, so
 * the name says what other users need to know.
 *
 * <p>Its launcher holds the file {@code lock}, which the system frees however the process ends. It writes {@code about}
 * last, and a folder without that is still being set up.
 */
record RunFolder(Path path) {
    static final String HOME = "home";
    static final String OPTIONS = "options";
    static final String STARTED = "started";
    static final String SCRATCH = "scratch";

    private static final Pattern NAME = Pattern.compile("\\.bobbin-\\p{XDigit}{8}-\\d{1,18}-\\p{XDigit}{8}");

    /**
     * Returns where the folders go. Each place fails someone: {@code TMPDIR} differs between a service and a login, a
     * service may have a {@code /tmp} of its own, and a home may be read-only or too long for a socket's address.
     */
    static List<Path> places(Optional<Path> home) {
        return Stream.concat(Stream.of(temporary(), Path.of("/tmp")), home.stream())
                .filter(Files::isDirectory)
                .map(RunFolder::real)
                .distinct()
                .toList();
    }

    static Path temporary() {
        return real(Path.of(System.getProperty("java.io.tmpdir")));
    }

    static String newName(Optional<Path> home) {
        return prefix(home) + ProcessHandle.current().pid() + "-"
                + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
    }

    static List<RunFolder> allIn(List<Path> places) {
        List<RunFolder> found = new ArrayList<>();
        for (Path place : places) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(place, ".bobbin-*")) {
                entries.forEach(entry -> found.add(new RunFolder(entry)));
            } catch (IOException | DirectoryIteratorException unreadable) {
                // The other places will do.
            }
        }
        found.removeIf(folder -> !NAME.matcher(folder.name()).matches());
        return found;
    }

    private static String prefix(Optional<Path> home) {
        byte[] text = home.map(folder -> real(folder).toString()).orElse("").getBytes(UTF_8);
        return ".bobbin-" + UUID.nameUUIDFromBytes(text).toString().substring(0, 8) + "-";
    }

    private static Path real(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException missing) {
            return path.toAbsolutePath().normalize();
        }
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    long pid() {
        return Long.parseLong(name().split("-", -1)[2]);
    }

    boolean isNamedFor(Path home) {
        return name().startsWith(prefix(Optional.of(home)));
    }

    Path lock() {
        return path.resolve("lock");
    }

    Path socket() {
        return path.resolve("socket");
    }

    Path aboutFile() {
        return path.resolve("about");
    }

    UserPrincipal owner() throws IOException {
        return Files.getOwner(path, NOFOLLOW_LINKS);
    }

    Properties about() throws IOException {
        Properties about = new Properties();
        try (Reader text = Files.newBufferedReader(aboutFile())) {
            about.load(text);
        }
        return about;
    }

    /** Must not be asked of this process's own folder: closing any channel to a file frees the process's lock on it. */
    boolean isInUse() throws IOException {
        try (FileChannel file = FileChannel.open(lock())) {
            return file.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException halfDeleted) {
            return false;
        }
    }

    /** Goes backwards by name, so that {@code about} is last and a half-deleted folder is found again. */
    void delete() throws IOException {
        try (Stream<Path> paths = Files.walk(path)) {
            for (Path entry : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(entry);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
