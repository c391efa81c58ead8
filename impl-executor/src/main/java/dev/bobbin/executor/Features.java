package dev.bobbin.executor;

import dev.bobbin.executor.control.Supervisor;
import dev.bobbin.executor.core.Rejections;
import dev.bobbin.executor.core.SelfWaits;
import dev.bobbin.executor.core.Settings;
import dev.bobbin.executor.lanes.LimitChange;
import dev.bobbin.executor.timers.Timers;
import org.jspecify.annotations.Nullable;

/** The parts of a pool that are built only when it first needs them. */
interface Features {
    Rejections rejections();

    Timers timers();

    SelfWaits selfWaits();

    /** Makes sure that there is a gate for keys and owners. */
    void useLanes();

    /** Builds what some settings need, before they go into force. */
    void prepareFor(Settings settings);

    /** Returns null if the pool has never had a key or counted an owner. */
    @Nullable
    LimitChange limitChange();

    /** Returns null if the pool has never had a deadline or adaptive sizing. */
    @Nullable
    Supervisor supervisor();
}
