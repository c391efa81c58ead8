package dev.bobbin.benchmarks.harness;

/** The conditions that a cell runs under. */
public enum Machine {
    /** The cell has the machine to itself. */
    FREE,
    /** One other process for each core spins all the while. */
    BUSY,
    /** The cell's JVM is confined to one core. Needs Linux and {@code taskset}. */
    ONE_CORE
}
