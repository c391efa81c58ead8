package dev.bobbin.benchmarks.pools;

/** A task whose lowest rank runs first. Ties are left unordered, which spares a heap a counter and most of its sifting. */
public record Ranked(long rank, Runnable task) implements Runnable, Comparable<Ranked> {
    @Override
    public void run() {
        task.run();
    }

    @Override
    public int compareTo(Ranked other) {
        return Long.compare(rank, other.rank);
    }
}
