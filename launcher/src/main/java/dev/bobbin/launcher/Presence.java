package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.lang.System.Logger.Level;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** This launcher's {@link RunFolder}s: one for its scratch files, and a socket in each place where one can be made. */
final class Presence implements Closeable {
    /** Clients wait here while the launcher starts. */
    private static final int BACKLOG = 1024;

    private static final long TOUCH_MILLIS = TimeUnit.HOURS.toMillis(1);

    private final RunFolder scratch;
    private final List<RunFolder> folders = new CopyOnWriteArrayList<>();
    private final List<FileChannel> locks = new ArrayList<>();
    private final List<ServerSocketChannel> sockets = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();
    private final Timer timer = new Timer("bobbin-presence", true);

    private Presence(RunFolder scratch) {
        this.scratch = scratch;
    }

    /** Clears what dead launchers left, and makes the folders. */
    static Presence open(Options options) throws IOException {
        Optional<Path> used = options.usesHome() ? Optional.of(options.home()) : Optional.empty();
        Optional<Path> home = options.takesClients() ? used : Optional.empty();
        Presence presence = new Presence(new RunFolder(RunFolder.temporary().resolve(RunFolder.newName(home))));
        try {
            presence.create(presence.scratch);
        } catch (IOException e) {
            throw unwritable(e);
        }
        List<Path> places = RunFolder.places(used);
        clearAbandoned(places, presence.scratch.owner());
        Properties about = new Properties();
        home.ifPresent(folder -> about.setProperty(RunFolder.HOME, folder.toString()));
        about.setProperty(RunFolder.OPTIONS, String.join("\n", options.additions()));
        about.setProperty(RunFolder.SCRATCH, RunFolder.temporary().toString());
        about.setProperty(
                RunFolder.STARTED, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
        for (Path place : home.isPresent() ? places : List.of(RunFolder.temporary())) {
            presence.announce(new RunFolder(place.resolve(presence.scratch.name())), about);
        }
        if (home.isPresent() && presence.sockets.isEmpty()) {
            System.getLogger(Job.LOGGER)
                    .log(Level.WARNING, "No shell can reach this launcher: " + String.join("; ", presence.failures));
        }
        presence.keepFresh();
        return presence;
    }

    static IOException unwritable(IOException cause) {
        return new IOException("cannot write to the temporary folder; set TMPDIR to another (" + cause + ")", cause);
    }

    Path scratch() {
        return scratch.path();
    }

    List<ServerSocketChannel> sockets() {
        return sockets;
    }

    @Override
    public void close() throws IOException {
        timer.cancel();
        for (ServerSocketChannel socket : sockets) {
            socket.close();
        }
        for (RunFolder folder : folders) {
            if (Files.exists(folder.path())) {
                folder.delete();
            }
        }
        for (FileChannel lock : locks) {
            lock.close();
        }
    }

    private static void clearAbandoned(List<Path> places, UserPrincipal user) {
        for (RunFolder folder : RunFolder.allIn(places)) {
            try {
                if (folder.owner().equals(user) && Files.exists(folder.aboutFile()) && !folder.isInUse()) {
                    // Its launcher may have had another TMPDIR than this one.
                    Path elsewhere = Path.of(folder.about().getProperty(RunFolder.SCRATCH, ""));
                    RunFolder cache = new RunFolder(elsewhere.resolve(folder.name()));
                    folder.delete();
                    if (cache.owner().equals(user) && !cache.isInUse()) {
                        cache.delete();
                    }
                }
            } catch (IOException e) {
                // It is gone already, or in a read-only place, where it does no harm.
            }
        }
    }

    private void create(RunFolder folder) throws IOException {
        if (isPosix(folder.path())) {
            Files.createDirectory(
                    folder.path(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } else {
            Files.createDirectory(folder.path());
        }
        folders.add(folder);
    }

    private void announce(RunFolder folder, Properties about) {
        try {
            if (!folder.equals(scratch)) {
                create(folder);
            }
            FileChannel lock = FileChannel.open(folder.lock(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            locks.add(lock);
            lock.lock();
            if (about.containsKey(RunFolder.HOME)) {
                listen(folder.socket());
            }
            Path draft = folder.path().resolve("draft");
            try (Writer text = Files.newBufferedWriter(draft)) {
                about.store(text, null);
            }
            Files.move(draft, folder.aboutFile(), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            failures.add(folder.path() + ": " + e);
        }
    }

    /** A folder without a socket still tells a client not to start a second copy. */
    private void listen(Path address) throws IOException {
        ServerSocketChannel socket = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
        try {
            socket.bind(UnixDomainSocketAddress.of(address), BACKLOG);
            if (isPosix(address)) {
                Files.setPosixFilePermissions(address, PosixFilePermissions.fromString("rw-------"));
            }
            sockets.add(socket);
        } catch (IOException e) {
            failures.add(address + ": " + e.getMessage());
            socket.close();
        }
    }

    /** Cleaners of temporary folders delete what has not changed for some days. */
    private void keepFresh() {
        TimerTask touch = new TimerTask() {
            @Override
            public void run() {
                for (RunFolder folder : folders) {
                    // Not Files.setLastModifiedTime, which opens and closes the file, and so would free the lock.
                    for (Path file : List.of(folder.aboutFile(), folder.lock(), folder.socket())) {
                        file.toFile().setLastModified(System.currentTimeMillis());
                    }
                }
            }
        };
        timer.schedule(touch, TOUCH_MILLIS, TOUCH_MILLIS);
    }

    private static boolean isPosix(Path path) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix");
    }
}
