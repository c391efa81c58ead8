/** Counters, histograms and sampling. Knows nothing of scheduling, and nothing here steers it. */
@NullMarked
package dev.bobbin.executor.stats;

import org.jspecify.annotations.NullMarked;
