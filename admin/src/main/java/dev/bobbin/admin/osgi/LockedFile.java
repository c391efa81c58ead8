package dev.bobbin.admin.osgi;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A file that no other process edits through this class until it is closed, and that is always whole: old or new.
 *
 * <p>New content is written beside the file and renamed over it. That would take a lock on the file away with the old
 * content, so the lock is on a hidden file, which is there only during an edit. In a folder that cannot be written to,
 * the file itself is locked and overwritten.
 */
final class LockedFile implements AutoCloseable {
    private static final Duration LOCK_TIMEOUT = Duration.ofSeconds(30);
    private static final long RETRY_MILLIS = 5;

    private final Path file;
    private final Path lockPath;
    private final boolean inPlace;
    private final RandomAccessFile locked;

    /** Stays open with the lock: on Unix, closing any handle of a file releases the process's lock on it. */
    private @Nullable RandomAccessFile reopened;

    private LockedFile(Path file) throws IOException {
        this.file = file;
        inPlace = !Files.isWritable(file.getParent());
        lockPath = inPlace ? file : hidden(".lock");
        locked = new RandomAccessFile(lockPath.toFile(), "rw");
    }

    /** Waits for the lock. The file need not exist, and its path must be absolute and no link. */
    static LockedFile lock(Path file) throws IOException, InterruptedException {
        long start = System.nanoTime();
        while (System.nanoTime() - start < LOCK_TIMEOUT.toNanos()) {
            LockedFile attempt = new LockedFile(file);
            boolean won = false;
            try {
                won = attempt.tryLock();
            } finally {
                if (!won) {
                    attempt.release();
                }
            }
            if (won) {
                return attempt;
            }
            Thread.sleep(RETRY_MILLIS);
        }
        throw new IOException("another process has kept it locked for " + LOCK_TIMEOUT.toSeconds() + " s");
    }

    byte[] read() throws IOException {
        return inPlace ? readAll(locked) : Files.readAllBytes(file);
    }

    void write(byte[] content) throws IOException {
        if (inPlace) {
            overwrite(locked, content);
            return;
        }
        Path draft = hidden(".tmp");
        try {
            if (Files.exists(file)) {
                Files.copy(file, draft, COPY_ATTRIBUTES, REPLACE_EXISTING);
            }
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(content);
                out.getFD().sync();
            }
            replaceWith(draft, content);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    @Override
    public void close() {
        if (!inPlace) {
            // One that is left behind does no harm: the next edit locks and removes it.
            lockPath.toFile().delete();
        }
        release();
    }

    /** Overwrites a file without ever emptying it. If the disk is full, it is left as it was. */
    static void overwrite(RandomAccessFile file, byte[] content) throws IOException {
        byte[] old = readAll(file);
        byte[] padded = new byte[Math.max(old.length, content.length)];
        Arrays.fill(padded, (byte) '\n');
        try {
            // Blank lines claim the space first, so that no reader sees a setting that is cut short.
            file.write(padded, 0, padded.length - old.length);
            System.arraycopy(content, 0, padded, 0, content.length);
            file.seek(0);
            file.write(padded);
        } catch (IOException failure) {
            file.setLength(old.length);
            file.seek(0);
            file.write(old);
            throw failure;
        }
        file.setLength(content.length);
        file.getFD().sync();
    }

    private boolean tryLock() throws IOException {
        try {
            if (locked.getChannel().tryLock() == null) {
                return false;
            }
        } catch (OverlappingFileLockException heldInThisProcess) {
            return false;
        }
        return inPlace || isStillAtItsPath();
    }

    /** The last holder may have deleted the lock file after we opened it. The JVM knows if it holds a file's lock. */
    private boolean isStillAtItsPath() throws IOException {
        reopened = new RandomAccessFile(lockPath.toFile(), "rw");
        try {
            reopened.getChannel().tryLock();
            return false;
        } catch (OverlappingFileLockException sameFile) {
            return true;
        }
    }

    private void replaceWith(Path draft, byte[] content) throws IOException {
        try {
            Files.move(draft, file, ATOMIC_MOVE);
        } catch (IOException cannotBeRenamedOver) {
            // Such as a single file mounted into a container.
            try (RandomAccessFile mounted = new RandomAccessFile(file.toFile(), "rw")) {
                overwrite(mounted, content);
            }
        }
    }

    private void release() {
        try (locked) {
            if (reopened != null) {
                reopened.close();
            }
        } catch (IOException e) {
            // All that was written has been synced, and the lock goes with the handle even so.
        }
    }

    private Path hidden(String ending) {
        return file.resolveSibling("." + file.getFileName() + ending);
    }

    private static byte[] readAll(RandomAccessFile file) throws IOException {
        byte[] content = new byte[Math.toIntExact(file.length())];
        file.seek(0);
        file.readFully(content);
        return content;
    }
}
