/** A {@link java.util.concurrent.ThreadPoolExecutor} that runs on Bobbin. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.jdk;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
