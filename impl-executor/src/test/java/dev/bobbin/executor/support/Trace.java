package dev.bobbin.executor.support;

import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Makes tasks that write down their label, to show the order in which they ran. */
public final class Trace {
    private final Queue<Object> labels = new ConcurrentLinkedQueue<>();

    public Runnable task(Object label) {
        return () -> labels.add(label);
    }

    public List<Object> order() {
        return List.copyOf(labels);
    }
}
