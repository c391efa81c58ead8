package dev.bobbin.jdk;

import dev.bobbin.spi.Tasks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;

/**
 * Keeps the envelopes of the tasks in a {@link SharedQueue}. The pool wraps a task to time it or to carry its context,
 * but the user's queue must see the user's own object.
 */
final class Envelopes {
    private static final int FEW = 64;

    private final IdentityHashMap<Runnable, Deque<Runnable>> byContent = new IdentityHashMap<>();

    /** The envelopes that are being offered, whose contents may not be in the queue yet. */
    private final Set<Runnable> arriving = Collections.newSetFromMap(new IdentityHashMap<>());

    private volatile int count;

    /** Returns the object that the user knows: what was given to {@code execute}, or else the future. */
    static Runnable content(Runnable task) {
        return !(task instanceof Future) && Tasks.userObject(task) instanceof Runnable own ? own : task;
    }

    /** Called before the content is offered, since a worker may take it at once. */
    synchronized void keep(Runnable content, Runnable envelope) {
        arriving.add(envelope);
        byContent.computeIfAbsent(content, key -> new ArrayDeque<>(1)).add(envelope);
        count++;
    }

    /** Called after the offer. Returns false if that failed, and yet the envelope has been taken. */
    synchronized boolean settle(Runnable content, Runnable envelope, boolean stored) {
        arriving.remove(envelope);
        return stored || forget(content, envelope);
    }

    /** Returns a task that has left the queue as the pool offered it. */
    Runnable take(Runnable content) {
        if (count == 0) {
            return content;
        }
        synchronized (this) {
            Deque<Runnable> same = byContent.get(content);
            return same == null ? content : take(content, same.getFirst());
        }
    }

    /** Returns this envelope, or the bare content if an earlier submission of that has left in it. */
    synchronized Runnable take(Runnable content, Runnable envelope) {
        return forget(content, envelope) ? envelope : content;
    }

    /** Returns the tasks as the pool offered them, and keeps their envelopes. */
    synchronized List<Runnable> around(Runnable[] contents) {
        IdentityHashMap<Runnable, Iterator<Runnable>> unused = new IdentityHashMap<>();
        byContent.forEach((content, same) -> unused.put(content, same.iterator()));
        List<Runnable> tasks = new ArrayList<>(contents.length);
        for (Runnable content : contents) {
            Iterator<Runnable> same = unused.get(content);
            tasks.add(same != null && same.hasNext() ? same.next() : content);
        }
        return tasks;
    }

    /** Lets go of the envelopes whose tasks the user has taken out of the queue, once they are the majority. */
    void forgetThoseNotIn(Collection<Runnable> queue) {
        if (count <= FEW || count / 2 <= queue.size()) {
            return;
        }
        synchronized (this) {
            Set<Runnable> live = Collections.newSetFromMap(new IdentityHashMap<>());
            live.addAll(around(queue.toArray(new Runnable[0])));
            live.addAll(arriving);
            byContent.values().forEach(same -> same.retainAll(live));
            byContent.values().removeIf(Deque::isEmpty);
            count = byContent.values().stream().mapToInt(Deque::size).sum();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // The callers hold the lock.
    private boolean forget(Runnable content, Runnable envelope) {
        Deque<Runnable> same = byContent.get(content);
        if (same == null || !same.remove(envelope)) {
            return false;
        }
        if (same.isEmpty()) {
            byContent.remove(content);
        }
        count--;
        return true;
    }
}
