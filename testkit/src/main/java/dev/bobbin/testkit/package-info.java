/** JUnit Jupiter tests that a plug-in's author extends, to check a queue or a policy against what a pool relies on. */
@Export
@Version("1.0.0")
@NullMarked
package dev.bobbin.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
