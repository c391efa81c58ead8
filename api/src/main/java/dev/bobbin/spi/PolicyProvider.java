package dev.bobbin.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** Makes the policy that {@code policy} names, from the {@code policy.*} settings. */
@ConsumerType
public interface PolicyProvider extends Provider<RejectionPolicy> {}
