package dev.bobbin.launcher.inside;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.StoredPool;
import dev.bobbin.spi.Render;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.felix.fileinstall.ArtifactInstaller;
import org.osgi.framework.BundleException;

/**
 * Checks one folder for {@code bobbin check}. The files go through File Install and the runtime, so the verdict is the
 * one that a launcher would reach; but of the folder's bundles only the {@link PlugIns} run.
 */
final class Check {
    /** Such a file would have File Install start the bundles of other folders. */
    private static final String WATCHES_MORE = "org\\.apache\\.felix\\.fileinstall.*";

    private final Services services;
    private final Path folder;
    private final List<String> named;
    private final Map<Path, String> faults = new HashMap<>();
    private final Map<String, StoredPool> poolsByFile = new HashMap<>();
    private PlugIns.Result plugIns = new PlugIns.Result(Map.of(), List.of());

    Check(Services services, Path folder, List<String> named) {
        this.services = services;
        this.folder = folder;
        this.named = named;
    }

    /** Prints a line for each file, and returns whether all is well. */
    boolean run() throws IOException, BundleException, InterruptedException {
        List<Path> files;
        try (Stream<Path> entries = Files.list(folder)) {
            // The named files come last, so that a clash with a neighbour is reported on them.
            files = entries.sorted(Comparator.comparing(this::isAskedFor).thenComparing(Comparator.naturalOrder()))
                    .toList();
        } catch (IOException e) {
            return fault(folder, "cannot list the folder: " + e);
        }
        List<Path> taken = files.stream().filter(this::isTaken).toList();
        DefaultPool defaultPool = DefaultPool.supply(folder, services);
        plugIns = PlugIns.start(taken.stream().filter(Check::isJar).toList(), services.context());
        faults.putAll(plugIns.faults());
        configure(taken.stream().filter(file -> !isJar(file)).toList());
        defaultPool.settle();
        defaultPool.admin().stored().forEach(pool -> poolsByFile.put(pool.file(), pool));
        List<Path> asked = files.stream().filter(this::isAskedFor).toList();
        boolean well = true;
        for (Path file : asked) {
            well &= report(file);
        }
        if (well && asked.stream().noneMatch(file -> poolsByFile.containsKey(uri(file)))) {
            return fault(folder, "no pool file was checked; " + IgnoredFiles.NAMING);
        }
        return well;
    }

    private boolean isAskedFor(Path file) {
        return named.contains(name(file))
                || (named.contains(Job.EVERY_FILE) && !name(file).startsWith("."));
    }

    /** Returns whether File Install would take the file, and notes it as a fault if that was meant but will fail. */
    private boolean isTaken(Path file) {
        boolean watched = name(file).matches(Job.WATCHED_FILES);
        Optional<String> fault = watched && !Files.isRegularFile(file)
                ? Optional.of(Files.exists(file) ? "it is not a file" : "it is a link that leads nowhere")
                : IgnoredFiles.cause(file.toFile());
        fault.ifPresent(cause -> faults.put(file, cause));
        return watched && fault.isEmpty() && !name(file).matches(WATCHES_MORE);
    }

    private void configure(List<Path> files) throws BundleException, InterruptedException {
        services.bundle(Job.FILE_INSTALL).start();
        ArtifactInstaller installer = services.await(ArtifactInstaller.class);
        // Pools come last, as a plug-in may need a configuration of its own.
        for (Path file :
                files.stream().sorted(Comparator.comparing(Check::isPoolFile)).toList()) {
            try {
                installer.install(file.toFile());
            } catch (Exception e) {
                faults.put(file, "it cannot be read: " + Objects.toString(e.getMessage(), e.toString()));
            }
        }
        if (!files.stream().allMatch(Check::isPoolFile)) {
            services.awaitConfigurations();
        }
    }

    private boolean report(Path file) {
        String fault = faults.get(file);
        StoredPool pool = poolsByFile.get(uri(file));
        if (fault != null) {
            return fault(file, fault);
        } else if (pool != null) {
            return report(file, pool.info());
        } else if (isPoolFile(file) && name(file).matches(Job.WATCHED_FILES)) {
            return fault(file, "it makes no pool; does another file's name differ only in '-', '~' or the ending?");
        } else if (!isJar(file)) {
            System.out.println(line(file, "not checked, as it is no pool file"));
        } else {
            System.out.println(line(file, plugIns.started().contains(file) ? "ok, a plug-in" : "not started"));
        }
        return true;
    }

    private boolean report(Path file, PoolInfo pool) {
        if (pool.status() != PoolStatus.ACTIVE || !pool.refusedEdit().isEmpty()) {
            return fault(file, pool.cause().isEmpty() ? pool.refusedEdit() : pool.cause());
        }
        System.out.println(line(file, "ok, pool '" + pool.name() + "'"));
        PoolConfig.parse(pool.settings())
                .warnings()
                .forEach(warning -> System.err.println(line(file, "warning: " + warning)));
        return true;
    }

    private static boolean fault(Path file, String cause) {
        System.err.println(line(file, cause));
        return false;
    }

    private static String line(Path file, String text) {
        return Render.plain((file.toString().isEmpty() ? "." : file) + ": " + text);
    }

    private static boolean isPoolFile(Path file) {
        return name(file).matches(IgnoredFiles.POOL_FILE);
    }

    private static boolean isJar(Path file) {
        return name(file).endsWith(".jar");
    }

    private static String name(Path file) {
        return String.valueOf(file.getFileName());
    }

    /** As File Install writes it. */
    private static String uri(Path file) {
        return file.toFile().getAbsoluteFile().toURI().toString();
    }
}
