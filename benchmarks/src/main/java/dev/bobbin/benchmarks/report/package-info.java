/** Turns samples into a Markdown table and an SVG chart. */
@NullMarked
package dev.bobbin.benchmarks.report;

import org.jspecify.annotations.NullMarked;
