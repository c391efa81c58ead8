package dev.bobbin.api;

import java.util.SortedMap;

/**
 * A pool's configuration, and what has come of it.
 *
 * @param pid its PID in Configuration Admin, which outlasts a rename and tells apart two that claim one name
 * @param file the URI of the file that it came from; empty if there is none
 * @param settings what it states, by {@linkplain PoolConfig#canonicalKey canonical key}, whether valid or not
 * @param info the pool's status, and the settings in force
 */
public record StoredPool(String pid, String file, SortedMap<String, String> settings, PoolInfo info) {}
