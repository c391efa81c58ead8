package dev.bobbin.runtime;

import dev.bobbin.api.PoolInfo;
import dev.bobbin.executor.WiredPool;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * What has come of one configuration.
 *
 * @param pid the configuration's PID
 * @param file the URI of the file that File Install read it from; empty if there is none
 * @param stored the settings that it states, by canonical key, whether valid or not
 * @param info its status, settings and parts
 * @param pool the pool, which is the same object for as long as it runs; null if it does not
 */
public record PoolState(
        String pid,
        String file,
        SortedMap<String, String> stored,
        PoolInfo info,
        @Nullable WiredPool pool) {}
