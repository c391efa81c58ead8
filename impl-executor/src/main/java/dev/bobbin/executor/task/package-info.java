/** Tasks as the pool holds them: envelopes, futures, and who may be dropped. Knows nothing of pools or workers. */
@NullMarked
package dev.bobbin.executor.task;

import org.jspecify.annotations.NullMarked;
