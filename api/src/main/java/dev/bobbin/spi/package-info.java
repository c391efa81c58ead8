/** What plug-in authors implement: queues, rejection policies, thread factories and context propagators. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.spi;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
