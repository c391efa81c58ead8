/** The engine, in plain Java. Start at {@link dev.bobbin.executor.Pools}. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.executor;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
