/** The {@code priority} queue. */
@NullMarked
package dev.bobbin.queue.priority;

import org.jspecify.annotations.NullMarked;
