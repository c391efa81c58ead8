package dev.bobbin.api;

import java.util.List;
import java.util.SortedMap;

/**
 * How a pool is configured and wired.
 *
 * @param name the pool's name
 * @param status whether it runs
 * @param cause why it is not {@link PoolStatus#ACTIVE}; empty if it is
 * @param refusedEdit why its stored settings are not the ones in force; empty if they are
 * @param settings all the settings in force, or, if it does not run, those that were given
 * @param parts the parts in use; none if it does not run
 */
public record PoolInfo(
        String name,
        PoolStatus status,
        String cause,
        String refusedEdit,
        SortedMap<String, String> settings,
        List<PartInfo> parts) {}
