/** Times the starter beside Boot's own executor. */
@NullMarked
package dev.bobbin.itests.spring;

import org.jspecify.annotations.NullMarked;
