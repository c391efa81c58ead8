/** The {@code pool:} commands for the Gogo shell. */
@NullMarked
package dev.bobbin.shell;

import org.jspecify.annotations.NullMarked;
