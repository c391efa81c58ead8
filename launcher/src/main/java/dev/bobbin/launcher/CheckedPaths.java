package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sorts the arguments of {@code check} by the folder that a launcher would watch. */
final class CheckedPaths {
    private CheckedPaths() {}

    /** Returns the framework properties of each folder's check. */
    static List<Map<String, String>> byFolder(List<Path> paths) throws IOException {
        Map<Path, List<String>> names = new LinkedHashMap<>();
        for (Path path : paths) {
            if (!Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
                throw new IOException(path + ": no such file or folder");
            } else if (Files.isDirectory(path)) {
                names.computeIfAbsent(path, folder -> new ArrayList<>()).add(Job.EVERY_FILE);
            } else {
                // The folder of the link and not of its target, as in a ConfigMap.
                names.computeIfAbsent(Objects.requireNonNullElse(path.getParent(), Path.of("")), f -> new ArrayList<>())
                        .add(String.valueOf(path.getFileName()));
            }
        }
        return names.entrySet().stream()
                .map(entry -> Map.of(
                        Job.CHECKED_FOLDER,
                        entry.getKey().toString(),
                        Job.CHECKED_FILES,
                        String.join("/", entry.getValue())))
                .toList();
    }
}
