/** Reports pools to Micrometer. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.micrometer;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
