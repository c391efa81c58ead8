/** The {@code array} queue. */
@NullMarked
package dev.bobbin.queue.array;

import org.jspecify.annotations.NullMarked;
