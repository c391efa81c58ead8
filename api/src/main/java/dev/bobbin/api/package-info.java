/** What users of a pool see: the executor interfaces, settings and statistics. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.api;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
