/** Bobbin and its peers, each in its best fair configuration. */
@NullMarked
package dev.bobbin.benchmarks.pools;

import org.jspecify.annotations.NullMarked;
