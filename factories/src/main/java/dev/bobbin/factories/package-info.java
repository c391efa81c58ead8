/** The stock thread factories. */
@NullMarked
package dev.bobbin.factories;

import org.jspecify.annotations.NullMarked;
