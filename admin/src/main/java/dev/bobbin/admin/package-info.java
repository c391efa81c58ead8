/**
 * The {@link dev.bobbin.api.PoolAdmin} service. It watches the pools from outside, by reading their counters, so a task
 * pays nothing for it.
 */
@NullMarked
package dev.bobbin.admin;

import org.jspecify.annotations.NullMarked;
