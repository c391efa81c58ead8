/** Runs JUnit Jupiter tests against a real OSGi framework. Start with {@link dev.bobbin.itests.harness.InFramework}. */
@NullMarked
package dev.bobbin.itests.harness;

import org.jspecify.annotations.NullMarked;
