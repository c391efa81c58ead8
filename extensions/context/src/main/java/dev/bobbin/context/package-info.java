/** Carries what Micrometer's context-propagation knows, SLF4J's MDC and OpenTelemetry's context to a task. */
@NullMarked
package dev.bobbin.context;

import org.jspecify.annotations.NullMarked;
