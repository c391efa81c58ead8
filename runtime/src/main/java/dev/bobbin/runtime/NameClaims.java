package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Who has each pool name. The first to claim a name has it, and the others queue for it.
 *
 * @param <C> a claimant
 */
final class NameClaims<C> {
    @GuardedBy("this")
    private final Map<String, Set<C>> queues = new HashMap<>();

    @GuardedBy("this")
    private final Map<C, Set<String>> claims = new HashMap<>();

    private final Consumer<C> onNewHolder;

    /** {@code onNewHolder} is given each claimant of a name that has changed hands. It must not block. */
    NameClaims(Consumer<C> onNewHolder) {
        this.onNewHolder = onNewHolder;
    }

    synchronized void claim(C claimant, String name) {
        queues.computeIfAbsent(name, unused -> new LinkedHashSet<>(2)).add(claimant);
        claims.computeIfAbsent(claimant, unused -> new LinkedHashSet<>(2)).add(name);
    }

    /** Gives up the claimant's other names. */
    synchronized void keepOnly(C claimant, Set<String> kept) {
        for (String name : Set.copyOf(claims.getOrDefault(claimant, Set.of()))) {
            if (!kept.contains(name)) {
                boolean held = holder(name).equals(Optional.of(claimant));
                remove(claims, claimant, name);
                remove(queues, name, claimant);
                if (held) {
                    queues.getOrDefault(name, Set.of()).forEach(onNewHolder);
                }
            }
        }
    }

    synchronized Optional<C> holder(String name) {
        return queues.getOrDefault(name, Set.of()).stream().findFirst();
    }

    private static <K, V> void remove(Map<K, Set<V>> map, K key, V value) {
        map.computeIfPresent(key, (unused, values) -> values.remove(value) && values.isEmpty() ? null : values);
    }
}
