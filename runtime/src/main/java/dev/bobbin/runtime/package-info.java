/** Wires configurations and part services into published pools. It is exported for the admin bundle alone. */
@Export(attribute = "x-friends:=dev.bobbin.admin", substitution = Export.Substitution.NOIMPORT)
@Version("1.0.0")
@NullMarked
package dev.bobbin.runtime;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
