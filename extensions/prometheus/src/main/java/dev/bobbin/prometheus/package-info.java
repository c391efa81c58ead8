/** The meter registry that the launcher serves to Prometheus. */
@NullMarked
package dev.bobbin.prometheus;

import org.jspecify.annotations.NullMarked;
