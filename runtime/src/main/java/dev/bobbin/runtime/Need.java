package dev.bobbin.runtime;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.ArrayList;
import java.util.List;

/** A part that a pool's settings name. */
record Need(PartKind kind, String name) {
    static List<Need> of(PoolConfig config) {
        List<Need> needs = new ArrayList<>();
        needs.add(new Need(PartKind.QUEUE, config.queue()));
        needs.add(new Need(PartKind.POLICY, config.policy()));
        needs.add(new Need(PartKind.FACTORY, config.factory()));
        config.context().forEach(name -> needs.add(new Need(PartKind.CONTEXT, name)));
        return needs;
    }

    boolean isMetBy(Offer offer) {
        return offer.kind() == kind && offer.name().equalsIgnoreCase(name);
    }

    /** Describes this part while the engine stands in for it. */
    PartInfo standIn() {
        return new PartInfo(kind, name, "", 0, List.of());
    }
}
