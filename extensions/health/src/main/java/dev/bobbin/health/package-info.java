/** Reports the pools to Felix Health Check. */
@NullMarked
package dev.bobbin.health;

import org.jspecify.annotations.NullMarked;
