/** The {@code linked} queue. */
@NullMarked
package dev.bobbin.queue.linked;

import org.jspecify.annotations.NullMarked;
