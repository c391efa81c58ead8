package dev.bobbin.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** Makes a propagator that {@code context} names, from the {@code context.*} settings. */
@ConsumerType
public interface ContextProvider extends Provider<ContextPropagator> {}
