/** The {@code fair} queue. */
@NullMarked
package dev.bobbin.queue.fair;

import org.jspecify.annotations.NullMarked;
