/** Carries what Micrometer's context-propagation knows, and SLF4J's MDC, from a submitter to its task. */
@NullMarked
package dev.bobbin.context;

import org.jspecify.annotations.NullMarked;
