package dev.bobbin.micrometer.internal;

import static io.micrometer.core.instrument.binder.BaseUnits.TASKS;
import static io.micrometer.core.instrument.binder.BaseUnits.THREADS;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.OwnerLoad;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/**
 * The meters of a pool's few largest owners. An owner keeps its meters until another needs the place, so that series do
 * not come and go with each task. One thread at a time changes them.
 */
final class OwnerMeters {
    private static final int MOST_OWNERS = 5;

    private final MeterRegistry registry;
    private final Tags tags;
    private final Supplier<Optional<List<OwnerLoad>>> loads;
    private final SharedReading<List<OwnerLoad>> shared;

    /** In order of access: the first has gone longest without being among the largest. */
    private final Map<String, MeterGroup> shown = new LinkedHashMap<>(2 * MOST_OWNERS, 1, true);

    OwnerMeters(MeterRegistry registry, Tags tags, Supplier<Optional<PoolActivity>> activity) {
        this.registry = registry;
        this.tags = tags;
        loads = () -> activity.get().map(PoolActivity::owners);
        shared = new SharedReading<>(loads);
    }

    void update() {
        List<String> largest = loads.get().orElse(List.of()).stream()
                .map(OwnerLoad::owner)
                .filter(owner -> !owner.isEmpty())
                .limit(MOST_OWNERS)
                .toList();
        // Those that stay move to the back first, so that none of them is the one to make room.
        List<String> newcomers =
                largest.stream().filter(owner -> shown.get(owner) == null).toList();
        for (String owner : newcomers) {
            if (shown.size() == MOST_OWNERS) {
                Map.Entry<String, MeterGroup> eldest =
                        shown.entrySet().iterator().next();
                eldest.getValue().remove();
                shown.remove(eldest.getKey());
            }
            shown.put(owner, register(owner));
        }
    }

    void remove() {
        shown.values().forEach(MeterGroup::remove);
        shown.clear();
    }

    private MeterGroup register(String owner) {
        MeterGroup meters = new MeterGroup(registry, tags.and("owner", owner));
        meters.gauge("bobbin.owner.running", THREADS, "Workers that an owner holds", reader(owner, OwnerLoad::running));
        meters.gauge("bobbin.owner.waiting", TASKS, "An owner's waiting tasks", reader(owner, OwnerLoad::waiting));
        return meters;
    }

    private Supplier<Optional<Integer>> reader(String owner, ToIntFunction<OwnerLoad> count) {
        return shared.reader(all -> all.stream()
                .filter(load -> load.owner().equals(owner))
                .mapToInt(count)
                .sum());
    }
}
