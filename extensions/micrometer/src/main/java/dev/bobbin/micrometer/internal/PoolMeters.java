package dev.bobbin.micrometer.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.api.PoolInfo;
import dev.bobbin.spi.Render;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;

/** The meters of one pool's name in one registry: those that say how it is configured and, while it runs, its load. */
final class PoolMeters {
    private final PoolSource source;
    private final String name;
    private final MeterGroup info;
    private final MeterGroup edits;
    private final MeterGroup load;
    private final OwnerMeters owners;
    private volatile List<PoolInfo> claimants = List.of();

    PoolMeters(MeterRegistry registry, Tags tags, PoolSource source, String name) {
        this.source = source;
        this.name = name;
        info = new MeterGroup(registry, tags);
        edits = new MeterGroup(registry, tags);
        load = new MeterGroup(registry, tags);
        owners = new OwnerMeters(registry, tags, () -> source.activity(name));
        edits.gauge("bobbin.edit.refused", null, "1 while the stored settings are not those in force", () -> {
            // Every pool has this meter, so every scrape comes by here.
            Binding.resume();
            return Optional.of(hasRefusedEdit() ? 1 : 0);
        });
    }

    /** Takes the configurations that claim the name. One thread at a time calls this. */
    void update(List<PoolInfo> now) {
        if (!now.equals(claimants)) {
            info.remove();
            now.forEach(this::addInfo);
            if (!runs(now)) {
                load.remove();
                owners.remove();
            } else if (!runs(claimants)) {
                new LoadMeters(source, name).addTo(load);
            }
            claimants = now;
        }
        if (runs(now)) {
            owners.update();
        }
    }

    void remove() {
        info.remove();
        edits.remove();
        load.remove();
        owners.remove();
    }

    private boolean hasRefusedEdit() {
        return claimants.stream().anyMatch(pool -> !pool.refusedEdit().isEmpty());
    }

    private void addInfo(PoolInfo pool) {
        info.tagged("status", pool.status().name())
                .tagged("queue", pool.settings().getOrDefault("queue", ""))
                .tagged("policy", pool.settings().getOrDefault("policy", ""))
                .tagged("settings", hashOf(pool))
                .gauge("bobbin.pool.info", null, "A configured pool; always 1", () -> Optional.of(1));
    }

    /** The same on every instance that has the same settings. */
    private static String hashOf(PoolInfo pool) {
        CRC32 hash = new CRC32();
        hash.update(Render.json(pool.settings()).getBytes(UTF_8));
        return HexFormat.of().toHexDigits((int) hash.getValue());
    }

    private static boolean runs(List<PoolInfo> claimants) {
        return claimants.stream().anyMatch(pool -> pool.status().isRunning());
    }
}
