package dev.bobbin.admin.internal;

import static java.util.stream.Collectors.joining;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport.StuckTask;
import dev.bobbin.spi.Render;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes events, and puts a pool's changes into words. */
public final class Events {
    static final String GONE = "it takes no more tasks";

    private static final int FRAMES_LOGGED = 8;

    private Events() {}

    static PoolEvent of(String pool, Kind kind, String message, long count, List<StuckTask> stuck) {
        return new PoolEvent(Instant.now(), pool, kind, Render.plain(message), count, stuck);
    }

    /** Returns what happened between two states of one configuration, where null is no configuration. */
    static List<PoolEvent> between(@Nullable PoolInfo before, @Nullable PoolInfo after) {
        PoolInfo ran = before != null && before.status().isRunning() ? before : null;
        PoolInfo runs = after != null && after.status().isRunning() ? after : null;
        if (ran == null) {
            return runs == null ? List.of() : List.of(change(runs, Kind.ADDED, summary(runs)));
        }
        if (runs == null) {
            return List.of(change(ran, Kind.REMOVED, GONE));
        }
        String settings = differences(ran.settings(), runs.settings());
        if (!ran.name().equals(runs.name())) {
            return List.of(change(ran, Kind.REMOVED, "renamed to " + runs.name()), change(runs, Kind.ADDED, settings));
        }
        Map<String, String> was = withParts(ran);
        Map<String, String> is = withParts(runs);
        if (was.equals(is)) {
            return List.of();
        }
        boolean swapped = Stream.of(PartKind.values()).anyMatch(part -> isSwapped(part, ran, runs));
        Kind kind = swapped ? Kind.SWAPPED : Kind.RECONFIGURED;
        return List.of(change(runs, kind, differences(was, is)));
    }

    /** Returns whether another part of this kind serves now: one of another name, or from another bundle. */
    static boolean isSwapped(PartKind kind, PoolInfo before, PoolInfo after) {
        return !Objects.equals(
                withParts(before).get(kind.key()), withParts(after).get(kind.key()));
    }

    /** Returns each setting that differs, as {@code core 4 -> 8}. */
    public static String differences(Map<String, String> before, Map<String, String> after) {
        SortedSet<String> keys = new TreeSet<>(before.keySet());
        keys.addAll(after.keySet());
        List<String> differences = new ArrayList<>();
        for (String key : keys) {
            String was = before.getOrDefault(key, "(unset)");
            String is = after.getOrDefault(key, "(unset)");
            if (!was.equals(is)) {
                differences.add(key + " " + was + " -> " + is);
            }
        }
        return String.join(", ", differences);
    }

    public static String logLine(PoolEvent event) {
        String line = "Pool " + event.pool() + " " + event.kind() + ": " + event.message();
        if (!event.stuck().isEmpty()) {
            List<String> stack = event.stuck().get(0).stack();
            // The frames on top are the JDK's way of waiting; the one that matters is the first that is not.
            long jdkFrames = stack.stream()
                    .takeWhile(frame -> frame.startsWith("java.base"))
                    .count();
            line += ", at "
                    + String.join(
                            " < ",
                            stack.stream()
                                    .skip(Math.max(0, jdkFrames - 1))
                                    .limit(FRAMES_LOGGED)
                                    .toList());
        }
        return Render.plain(line);
    }

    static String tasks(long count) {
        return count + (count == 1 ? " task" : " tasks");
    }

    private static PoolEvent change(PoolInfo pool, Kind kind, String message) {
        return of(pool.name(), kind, message, 0, List.of());
    }

    private static String summary(PoolInfo pool) {
        Map<String, String> settings = pool.settings();
        return Stream.of("core", "max", "queue", "queue.capacity", "policy")
                .filter(settings::containsKey)
                .map(key -> key + "=" + settings.get(key))
                .collect(joining(" "));
    }

    private static Map<String, String> withParts(PoolInfo pool) {
        Map<String, String> settings = new TreeMap<>(pool.settings());
        settings.putAll(parts(pool));
        return settings;
    }

    private static Map<String, String> parts(PoolInfo pool) {
        Map<String, String> parts = new TreeMap<>();
        for (PartInfo part : pool.parts()) {
            String source = part.bundle().isEmpty() ? "stand-in" : part.bundle();
            parts.merge(part.kind().key(), part.name() + " (" + source + ")", (one, other) -> one + " and " + other);
        }
        return parts;
    }
}
