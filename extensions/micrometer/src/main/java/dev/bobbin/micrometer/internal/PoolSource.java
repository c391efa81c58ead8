package dev.bobbin.micrometer.internal;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStats;
import java.util.List;
import java.util.Optional;

/** Where meters get their figures. A reading is empty once no pool runs under that name. */
public interface PoolSource {
    /** Returns the pools to report, running or not. */
    List<PoolInfo> pools();

    Optional<PoolStats> stats(String name);

    Optional<PoolConfig> config(String name);

    Optional<PoolActivity> activity(String name);

    /** Returns whether {@link #activity} can answer. A lease shows no running tasks. */
    boolean showsActivity();
}
