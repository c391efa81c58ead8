/**
 * Admission, the backlog, workers, idling and run state: the one protocol that every task goes through. A task passes
 * {@code Admission}, {@code Backlog}, {@code Worker} and {@code TaskRunner}, and takes no lock on that way. Timers, keys,
 * owners and deadlines plug in through {@code Plugins}.
 *
 * <p>Locks are taken in this order: the pool's ({@code PoolState.lock}), a queue's, and then any one of the small locks
 * of the other classes.
 */
@NullMarked
package dev.bobbin.executor.core;

import org.jspecify.annotations.NullMarked;
