/** Watching, alerts and advice, for any host. Pools are read from outside, so a task pays nothing for it. */
@NullMarked
package dev.bobbin.admin.internal;

import org.jspecify.annotations.NullMarked;
