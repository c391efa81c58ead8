/** Shows the pools in JMX and in Flight Recorder. */
@NullMarked
package dev.bobbin.jmx;

import org.jspecify.annotations.NullMarked;
