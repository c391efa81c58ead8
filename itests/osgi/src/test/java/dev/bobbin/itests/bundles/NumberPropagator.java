package dev.bobbin.itests.bundles;

import dev.bobbin.itests.ledger.Ledger;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** A bundle whose propagator carries {@link Ledger#CONTEXT}. */
public final class NumberPropagator implements BundleActivator, ContextProvider {
    @Override
    public void start(BundleContext context) {
        context.registerService(ContextProvider.class, this, null);
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public String name() {
        return "number";
    }

    @Override
    public ContextPropagator create(PartSettings settings) {
        return () -> {
            Long captured = Ledger.CONTEXT.get();
            return () -> {
                Long own = Ledger.CONTEXT.get();
                Ledger.CONTEXT.set(captured);
                return () -> Ledger.CONTEXT.set(own);
            };
        };
    }
}
