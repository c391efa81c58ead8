/** The {@code stealing} queue. */
@NullMarked
package dev.bobbin.queue.stealing;

import org.jspecify.annotations.NullMarked;
