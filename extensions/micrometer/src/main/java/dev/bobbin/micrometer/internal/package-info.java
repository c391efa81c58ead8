/** The meters themselves, and the component that binds them in OSGi. */
@NullMarked
package dev.bobbin.micrometer.internal;

import org.jspecify.annotations.NullMarked;
