package dev.bobbin.api;

import org.osgi.annotation.versioning.ProviderType;

/** A view of a pool that keeps one key's tasks in order. See {@link PoolView#withKey}. */
@ProviderType
public interface KeyedExecutor extends PoolView {}
