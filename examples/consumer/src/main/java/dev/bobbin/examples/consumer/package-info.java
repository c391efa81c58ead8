/** A bundle that uses a pool through Declarative Services. */
@NullMarked
package dev.bobbin.examples.consumer;

import org.jspecify.annotations.NullMarked;
