/** Time, threads and bounded waiting. Knows nothing of tasks. */
@NullMarked
package dev.bobbin.executor.sync;

import org.jspecify.annotations.NullMarked;
