/** The catalog: which load runs on which pools. */
@NullMarked
package dev.bobbin.benchmarks.rows;

import org.jspecify.annotations.NullMarked;
