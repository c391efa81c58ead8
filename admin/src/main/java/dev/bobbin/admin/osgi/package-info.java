/** The {@link dev.bobbin.api.PoolAdmin} service of an OSGi framework, whose changes go through Configuration Admin. */
@NullMarked
package dev.bobbin.admin.osgi;

import org.jspecify.annotations.NullMarked;
