/** A Spring Boot application with a named pool. */
@NullMarked
package dev.bobbin.examples.shop;

import org.jspecify.annotations.NullMarked;
