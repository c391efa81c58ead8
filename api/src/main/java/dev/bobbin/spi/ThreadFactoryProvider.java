package dev.bobbin.spi;

import java.util.concurrent.ThreadFactory;
import org.osgi.annotation.versioning.ConsumerType;

/** Makes the thread factory that {@code factory} names, from the {@code factory.*} settings. */
@ConsumerType
public interface ThreadFactoryProvider extends Provider<ThreadFactory> {}
