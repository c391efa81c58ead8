package dev.bobbin.benchmarks.harness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A built checkout of Bobbin: this one, or the one that it is compared with.
 *
 * @param root its top folder
 */
public record Build(Path root) {
    /** The system property that names the build which a JVM runs. */
    public static final String PROPERTY = "benchmarks.root";

    private static final String POOL_MODULES =
            "api|impl-executor|queues/(?!lincheck)[^/]+|policies|factories|extensions/jdk";

    /** Returns the build that this JVM runs. */
    public static Build current() {
        return new Build(Path.of(System.getProperty(PROPERTY, "")).toAbsolutePath());
    }

    /** Returns the compiled classes of the modules that a pool needs. */
    public List<Path> classes() {
        return find("(" + POOL_MODULES + ")/target/classes", "compiled classes");
    }

    /** Returns the jars that {@code bobbin-all} puts on the class path of a plain Java program. */
    public List<Path> jars() {
        return find("(" + POOL_MODULES + "|admin|extensions/jmx)/target/bobbin-.*(\\d|SNAPSHOT)\\.jar", "jars");
    }

    /** Returns the launcher's folder of bundles. */
    public Path distribution() {
        return root.resolve("launcher/target/bobbin");
    }

    private List<Path> find(String pattern, String what) {
        try (Stream<Path> paths = Files.walk(root, 4)) {
            List<Path> found = paths.filter(
                            path -> root.relativize(path).toString().matches(pattern))
                    .sorted()
                    .toList();
            if (found.isEmpty()) {
                throw new IllegalArgumentException(root + " has no " + what + ". Run `mvn package` there.");
            }
            return found;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
