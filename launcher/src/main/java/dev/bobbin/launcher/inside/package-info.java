/**
 * The shell, the check and the demo. The launcher installs its own jar as a bundle, so these classes run inside the framework and
 * see the same API as any other bundle. Only JDK types pass between the two halves.
 */
@NullMarked
package dev.bobbin.launcher.inside;

import org.jspecify.annotations.NullMarked;
