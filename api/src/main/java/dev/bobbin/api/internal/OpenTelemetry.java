package dev.bobbin.api.internal;

/** Constants only, so that a JVM without the agent loads no class for them. */
public final class OpenTelemetry {
    /** The propagator's name. */
    public static final String NAME = "opentelemetry";

    /** The Java agent's copy of {@code Context}, which it puts on the boot class path. */
    public static final String AGENT_CONTEXT = "io.opentelemetry.javaagent.shaded.io.opentelemetry.context.Context";

    private OpenTelemetry() {}
}
