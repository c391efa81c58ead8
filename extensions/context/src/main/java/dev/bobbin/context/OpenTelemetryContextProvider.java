package dev.bobbin.context;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.Traces;
import java.util.Optional;

/** {@code context=opentelemetry}: carries OpenTelemetry's context, with its span and baggage. */
public final class OpenTelemetryContextProvider implements ContextProvider {
    private static final String CONTEXT = "io.opentelemetry.context.Context";

    @Override
    public String name() {
        return Traces.NAME;
    }

    @Override
    public ContextPropagator create(PartSettings settings) {
        return Traces.ofAgent()
                .map(agent -> agent.create(settings))
                .or(OpenTelemetryContextProvider::ofLibrary)
                .orElseThrow(() -> new IllegalArgumentException("context=" + name()
                        + ": OpenTelemetry is not there; run its Java agent, or add opentelemetry-context"));
    }

    static Optional<ContextPropagator> ofLibrary() {
        try {
            return Optional.of(Traces.propagator(Class.forName(CONTEXT)));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }
}
