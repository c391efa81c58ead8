/** Starts Felix with the distribution's bundles. These classes run outside the framework. */
@NullMarked
package dev.bobbin.launcher;

import org.jspecify.annotations.NullMarked;
