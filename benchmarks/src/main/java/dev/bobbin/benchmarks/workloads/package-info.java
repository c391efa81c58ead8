/** The loads. Each is written once for all pools, and checks that its tasks ran. */
@NullMarked
package dev.bobbin.benchmarks.workloads;

import org.jspecify.annotations.NullMarked;
