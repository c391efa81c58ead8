package dev.bobbin.context;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;

/**
 * {@code context=micrometer}: carries every thread-local in Micrometer's shared {@link ContextRegistry}, and SLF4J's
 * MDC if SLF4J is there.
 */
public class MicrometerContextProvider implements ContextProvider {
    private final RegistryWithMdc registry = new RegistryWithMdc(ContextRegistry.getInstance());

    @Override
    public String name() {
        return "micrometer";
    }

    @Override
    public ContextPropagator create(PartSettings settings) {
        lookForSlf4j();
        ContextSnapshotFactory snapshots = ContextSnapshotFactory.builder()
                .contextRegistry(registry)
                // Otherwise a task whose submitter had no value would see what the running thread has.
                .clearMissing(true)
                .build();
        return () -> {
            ContextSnapshot snapshot = snapshots.captureAll();
            return () -> snapshot.setThreadLocals()::close;
        };
    }

    final void lookForSlf4j() {
        registry.lookForSlf4j();
    }
}
