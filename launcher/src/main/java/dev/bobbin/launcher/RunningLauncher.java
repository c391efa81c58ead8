package dev.bobbin.launcher;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.net.ConnectException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Properties;

/**
 * Another process that runs on a home.
 *
 * @param options those of its options that add bundles or ports
 * @param folders its run folders that can be seen from here
 */
record RunningLauncher(long pid, String started, List<String> options, List<RunFolder> folders) {
    /**
     * Returns this user's launchers on the home, oldest first.
     *
     * @throws IOException if there are only another user's, as starting one more would run the application twice
     */
    static List<RunningLauncher> on(Path home) throws IOException {
        List<RunFolder> folders = RunFolder.allIn(RunFolder.places(Optional.of(home)));
        if (folders.isEmpty()) {
            return List.of();
        }
        UserPrincipal user = currentUser();
        List<RunningLauncher> found = new ArrayList<>();
        folders.stream()
                .filter(folder -> isLive(folder, home, user))
                .collect(groupingBy(RunFolder::name, LinkedHashMap::new, toList()))
                .values()
                .forEach(same -> read(same).ifPresent(found::add));
        if (found.isEmpty()) {
            for (RunFolder folder : folders) {
                Optional<String> other = folder.isNamedFor(home) ? otherUser(folder, user) : Optional.empty();
                if (other.isPresent()) {
                    throw new IOException("launcher " + folder.pid() + " runs on " + home + " as the user "
                            + other.get() + ", and only that user can reach it");
                }
            }
        }
        found.sort(Comparator.comparing(RunningLauncher::started));
        return found;
    }

    SocketChannel connect() throws IOException {
        IOException failure = new IOException("it has no socket; its log says why");
        for (RunFolder folder : folders) {
            try {
                if (Files.exists(folder.socket())) {
                    return SocketChannel.open(UnixDomainSocketAddress.of(folder.socket()));
                }
            } catch (IOException e) {
                failure = e;
            }
        }
        throw new IOException("cannot reach launcher " + pid + ": " + failure.getMessage(), failure);
    }

    @Override
    public String toString() {
        return (pid + "  started " + started + "  " + String.join(" ", options)).strip();
    }

    /** The JVM knows its user only by name, and a container's user often has none. */
    private static UserPrincipal currentUser() throws IOException {
        Path probe;
        try {
            probe = Files.createTempFile("bobbin-", null);
        } catch (IOException e) {
            throw Presence.unwritable(e);
        }
        try {
            return Files.getOwner(probe);
        } finally {
            Files.delete(probe);
        }
    }

    /** Anyone can make a folder in {@code /tmp}, so only the user's own are believed. */
    private static boolean isLive(RunFolder folder, Path home, UserPrincipal user) {
        try {
            String itsHome = folder.owner().equals(user) ? folder.about().getProperty(RunFolder.HOME) : null;
            // The home may be a link that has been swapped since the name was made.
            return itsHome != null
                    && (folder.isNamedFor(home) || Files.isSameFile(Path.of(itsHome), home))
                    && folder.isInUse()
                    && !isOnAnotherMachine(folder);
        } catch (IOException comingOrGoing) {
            return false;
        }
    }

    /** On a network file system the lock is seen everywhere, but the socket listens on one machine. */
    private static boolean isOnAnotherMachine(RunFolder folder) {
        try {
            SocketChannel.open(UnixDomainSocketAddress.of(folder.socket())).close();
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }

    private static Optional<RunningLauncher> read(List<RunFolder> folders) {
        try {
            Properties about = folders.get(0).about();
            return Optional.of(new RunningLauncher(
                    folders.get(0).pid(),
                    about.getProperty(RunFolder.STARTED, ""),
                    about.getProperty(RunFolder.OPTIONS, "").lines().toList(),
                    folders));
        } catch (IOException stopped) {
            return Optional.empty();
        }
    }

    /** Another user's lock is out of reach, so the process list has to tell whether the launcher lives. */
    private static Optional<String> otherUser(RunFolder folder, UserPrincipal user) {
        try {
            UserPrincipal owner = folder.owner();
            return ProcessHandle.of(folder.pid())
                    .filter(process -> !owner.equals(user) && !process.equals(ProcessHandle.current()))
                    .map(process -> process.info().user().orElse(owner.getName()))
                    .filter(owner.getName()::equals);
        } catch (IOException stopped) {
            return Optional.empty();
        }
    }
}
