/** Deadlines and adaptive sizing: what is decided by looking at a busy pool from outside. */
@NullMarked
package dev.bobbin.executor.control;

import org.jspecify.annotations.NullMarked;
