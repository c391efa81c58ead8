/** Wires configurations and part services into published pools. Nothing here is exported. */
@NullMarked
package dev.bobbin.runtime;

import org.jspecify.annotations.NullMarked;
