/** The {@code synchronous} queue. */
@NullMarked
package dev.bobbin.queue.synchronous;

import org.jspecify.annotations.NullMarked;
