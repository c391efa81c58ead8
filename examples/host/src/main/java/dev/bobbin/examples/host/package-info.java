/** An application that embeds Felix and Bobbin. */
@NullMarked
package dev.bobbin.examples.host;

import org.jspecify.annotations.NullMarked;
