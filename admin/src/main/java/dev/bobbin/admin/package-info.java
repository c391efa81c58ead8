/** {@link dev.bobbin.api.PoolAdmin} for pools that are made in code, and what its faces share. It needs only the JDK. */
@Export(substitution = Export.Substitution.NOIMPORT)
@Version("1.0.0")
@NullMarked
package dev.bobbin.admin;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
