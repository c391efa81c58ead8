/** The command that runs the benchmarks, and the JMH benchmark that it forks for each cell. */
@NullMarked
package dev.bobbin.benchmarks;

import org.jspecify.annotations.NullMarked;
