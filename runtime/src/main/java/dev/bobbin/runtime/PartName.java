package dev.bobbin.runtime;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.ArrayList;
import java.util.List;

/** A part as a pool's settings name it, such as the queue "array". */
record PartName(PartKind kind, String name) {
    /** Returns the parts that the settings name: the queue, the policy, the factory, then each propagator. */
    static List<PartName> allIn(PoolConfig config) {
        List<PartName> names = new ArrayList<>();
        names.add(new PartName(PartKind.QUEUE, config.queue()));
        names.add(new PartName(PartKind.POLICY, config.policy()));
        names.add(new PartName(PartKind.FACTORY, config.factory()));
        config.context().forEach(name -> names.add(new PartName(PartKind.CONTEXT, name)));
        return names;
    }

    boolean isMadeBy(NamedProvider provider) {
        return provider.kind() == kind && provider.name().equalsIgnoreCase(name);
    }

    /** Describes this part while a stand-in takes its place. */
    PartInfo standInInfo() {
        return new PartInfo(kind, name, "", 0, List.of());
    }
}
