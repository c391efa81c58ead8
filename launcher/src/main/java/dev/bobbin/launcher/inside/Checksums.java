package dev.bobbin.launcher.inside;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLDecoder;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The demo's work: what {@code find FOLDER -type f -exec sha256sum} prints, sorted by name. */
final class Checksums {
    private final String folder;
    private final Path root;
    private final List<Path> files = new ArrayList<>();
    private final @Nullable String[] digests;
    private volatile boolean failed;

    /** Lists the regular files under a folder. Links inside it are not followed. */
    Checksums(String folder) throws IOException {
        this.folder = folder.endsWith("/") || folder.endsWith(File.separator) ? folder : folder + "/";
        root = Path.of(folder).toRealPath();
        if (!Files.isDirectory(root)) {
            throw new FileSystemException(folder, null, "not a folder");
        }
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile()) {
                    files.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) {
                fail(file, e);
                return FileVisitResult.CONTINUE;
            }
        });
        Collections.sort(files);
        digests = new String[files.size()];
    }

    int count() {
        return files.size();
    }

    /** Returns whether a file or folder could not be read. Each has been reported. */
    boolean failed() {
        return failed;
    }

    void compute(int index) {
        Path file = files.get(index);
        try (InputStream content = Files.newInputStream(file)) {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            content.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
            digests[index] = HexFormat.of().formatHex(digest.digest());
        } catch (IOException e) {
            fail(file, e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    void print(OutputStream out) throws IOException {
        String prefix = new String(folder.getBytes(UTF_8), ISO_8859_1);
        int rootLength = bytesOf(root).length();
        for (int i = 0; i < digests.length; i++) {
            if (digests[i] != null) {
                String name = prefix + bytesOf(files.get(i)).substring(rootLength);
                String escaped = escape(name);
                String line = (escaped.equals(name) ? "" : "\\") + digests[i] + "  " + escaped + "\n";
                out.write(line.getBytes(ISO_8859_1));
            }
        }
        out.flush();
    }

    /** Returns a path's bytes, one to a character. Only its URI keeps a name that is not valid text. */
    private static String bytesOf(Path path) {
        return URLDecoder.decode(path.toUri().toASCIIString().replace("+", "%2B"), ISO_8859_1);
    }

    private static String escape(String name) {
        return name.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    }

    private void fail(Path file, IOException e) {
        failed = true;
        report(folder + root.relativize(file), e);
    }

    /** Prints a one-line error. */
    static void report(String name, IOException e) {
        String reason;
        if (e instanceof NoSuchFileException) {
            reason = "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            reason = "permission denied";
        } else {
            reason = e instanceof FileSystemException failure ? failure.getReason() : e.getMessage();
        }
        System.err.println("bobbin: " + escape(name) + ": " + reason);
    }
}
