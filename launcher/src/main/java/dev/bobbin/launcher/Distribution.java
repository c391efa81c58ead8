package dev.bobbin.launcher;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The folder that holds {@code lib/}, {@code bundles/} and {@code optional/}. It is only ever read. */
record Distribution(Path root) {
    /**
     * Returns the bundles in the order of starting. They stop in reverse, so the pools drain while their parts and the
     * log are still there. A jar that several folders hold comes once.
     */
    List<Path> bundles(Collection<String> optionalFolders) throws IOException {
        List<Path> jars = new ArrayList<>(list(root.resolve("bundles")));
        jars.add(root.resolve("lib/bobbin-launcher.jar"));
        jars.sort(Comparator.comparingInt(Distribution::rank));
        for (String name : optionalFolders) {
            jars.addAll(list(optional(name)));
        }
        // Until Pax Logging has started and read its level, it prints every debug message of the bundles that use it.
        jars.sort(Comparator.comparing(jar -> !PaxLogging.isIn(jar)));
        Map<Path, Path> byName = new LinkedHashMap<>();
        jars.stream()
                .filter(jar -> nameOf(jar).endsWith(".jar"))
                .forEach(jar -> byName.putIfAbsent(jar.getFileName(), jar));
        return List.copyOf(byName.values());
    }

    private Path optional(String name) throws IOException {
        Path parent = root.resolve("optional");
        List<String> names = Files.isDirectory(parent)
                ? list(parent).stream().map(Distribution::nameOf).toList()
                : List.of();
        if (!names.contains(name)) {
            throw new IOException("there is no optional folder '" + name + "'; " + parent + " has " + names);
        }
        return parent.resolve(name);
    }

    private static int rank(Path jar) {
        String name = nameOf(jar);
        if (name.startsWith("org.apache.felix.log")) {
            return 0;
        } else if (name.startsWith("bobbin-launcher")) {
            return 1;
        } else if (!name.startsWith("bobbin-")) {
            return 2;
        }
        return name.startsWith("bobbin-runtime") ? 4 : 3;
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }

    private static List<Path> list(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new IOException("the distribution is incomplete: " + folder + " is missing");
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.sorted().toList();
        }
    }
}
