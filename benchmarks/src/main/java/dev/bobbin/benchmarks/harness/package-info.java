/** What a row of the table is, and the instruments that measure it. */
@NullMarked
package dev.bobbin.benchmarks.harness;

import org.jspecify.annotations.NullMarked;
