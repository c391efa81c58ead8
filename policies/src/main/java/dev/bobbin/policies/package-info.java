/** The stock rejection policies. */
@NullMarked
package dev.bobbin.policies;

import org.jspecify.annotations.NullMarked;
