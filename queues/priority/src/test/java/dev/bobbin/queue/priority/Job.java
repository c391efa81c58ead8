package dev.bobbin.queue.priority;

/** A task that sorts by its rank, lowest first. */
record Job(int rank, String name) implements Runnable, Comparable<Job> {
    @Override
    public void run() {}

    @Override
    public int compareTo(Job other) {
        return Integer.compare(rank, other.rank);
    }

    @Override
    public String toString() {
        return name;
    }
}
