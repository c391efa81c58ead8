/** Runs a Spring Boot application's executors on Bobbin, and makes pools from {@code bobbin.pools.*}. */
@NullMarked
package dev.bobbin.spring;

import org.jspecify.annotations.NullMarked;
