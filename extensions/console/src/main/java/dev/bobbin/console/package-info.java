/** The Felix Web Console plug-in. Its page is under {@code res/}. */
@NullMarked
package dev.bobbin.console;

import org.jspecify.annotations.NullMarked;
