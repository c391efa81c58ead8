package dev.bobbin.context;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;

/** The manual's example of a propagator. */
public final class TenantContext implements ContextProvider {
    public static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    @Override
    public String name() {
        return "tenant";
    }

    @Override
    public ContextPropagator create(PartSettings settings) {
        return () -> {
            String captured = TENANT.get(); // on the submitter's thread
            return () -> {
                String previous = TENANT.get(); // before each run
                TENANT.set(captured);
                return () -> TENANT.set(previous); // after it
            };
        };
    }
}
