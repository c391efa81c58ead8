/** Order within a key, and limits for an owner. Both are a lane that lets a number of tasks into the pool at a time. */
@NullMarked
package dev.bobbin.executor.lanes;

import org.jspecify.annotations.NullMarked;
