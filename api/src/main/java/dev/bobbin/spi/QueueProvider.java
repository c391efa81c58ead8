package dev.bobbin.spi;

import org.osgi.annotation.versioning.ConsumerType;

/** Makes the queue that {@code queue} names, from the {@code queue.*} settings. */
@ConsumerType
public interface QueueProvider extends Provider<TaskQueue> {}
