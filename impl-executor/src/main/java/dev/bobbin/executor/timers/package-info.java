/** Keeps timers until they are due, and then puts them in line. */
@NullMarked
package dev.bobbin.executor.timers;

import org.jspecify.annotations.NullMarked;
