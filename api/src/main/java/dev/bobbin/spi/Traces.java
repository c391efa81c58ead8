package dev.bobbin.spi;

import static java.lang.invoke.MethodType.methodType;

import dev.bobbin.api.internal.OpenTelemetry;
import dev.bobbin.spi.ContextPropagator.Scope;
import dev.bobbin.spi.ContextPropagator.Snapshot;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Optional;

/**
 * The propagator {@code opentelemetry}. It calls OpenTelemetry by reflection, because the Java agent has a renamed copy
 * of it, and an application under the agent often has no other.
 */
public final class Traces {
    /** The propagator's name. */
    public static final String NAME = OpenTelemetry.NAME;

    private static final Optional<ContextProvider> OF_AGENT = findAgent();

    private Traces() {}

    /** Returns the provider that carries the traces of OpenTelemetry's Java agent, if that runs in this JVM. */
    public static Optional<ContextProvider> ofAgent() {
        return OF_AGENT;
    }

    /**
     * Returns a propagator for one copy of OpenTelemetry.
     *
     * @param context that copy's {@code io.opentelemetry.context.Context}
     */
    public static ContextPropagator propagator(Class<?> context) throws ReflectiveOperationException {
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        return new Propagator(
                lookup.unreflect(context.getMethod("current")).asType(methodType(Object.class)),
                lookup.unreflect(context.getMethod("makeCurrent"))
                        .asType(methodType(AutoCloseable.class, Object.class)),
                context.getMethod("root").invoke(null));
    }

    private static Optional<ContextProvider> findAgent() {
        // An agent that is switched off still puts its classes on the path, but no trace goes through them.
        if ("false"
                .equalsIgnoreCase(
                        System.getProperty("otel.javaagent.enabled", System.getenv("OTEL_JAVAAGENT_ENABLED")))) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Agent(propagator(Class.forName(OpenTelemetry.AGENT_CONTEXT, false, null))));
        } catch (ReflectiveOperationException absent) {
            return Optional.empty();
        }
    }

    /** None of the methods called declares an exception. */
    private static RuntimeException unchecked(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        return failure instanceof RuntimeException runtime ? runtime : new IllegalStateException(failure);
    }

    private record Agent(ContextPropagator propagator) implements ContextProvider {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public ContextPropagator create(PartSettings settings) {
            return propagator;
        }
    }

    private record Propagator(MethodHandle current, MethodHandle makeCurrent, Object root)
            implements ContextPropagator {
        @Override
        public Snapshot capture() {
            try {
                return new Captured(this, (Object) current.invokeExact());
            } catch (Throwable failure) {
                throw unchecked(failure);
            }
        }

        Scope enter(Object context) {
            AutoCloseable scope;
            try {
                scope = (AutoCloseable) makeCurrent.invokeExact(context);
            } catch (Throwable failure) {
                throw unchecked(failure);
            }
            return () -> {
                try {
                    scope.close();
                } catch (Exception failure) {
                    throw unchecked(failure);
                }
            };
        }
    }

    /** Only a task's first run is part of the trace: a periodic task would otherwise add to it for ever. */
    private static final class Captured implements Snapshot {
        private final Propagator propagator;
        private Object context;

        Captured(Propagator propagator, Object context) {
            this.propagator = propagator;
            this.context = context;
        }

        @Override
        public Scope restore() {
            Object entering = context;
            context = propagator.root();
            return propagator.enter(entering);
        }
    }
}
