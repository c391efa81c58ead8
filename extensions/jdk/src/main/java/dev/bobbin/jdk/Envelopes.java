package dev.bobbin.jdk;

import dev.bobbin.spi.Tasks;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
            Runnable task = same == null ? content : same.getFirst();
            forget(content, task);
            return task;
        }
    }

    /** Returns what maps each task of one pass through the queue to the task as the pool offered it. */
    UnaryOperator<Runnable> inTurn() {
        IdentityHashMap<Runnable, Deque<Runnable>> unused = new IdentityHashMap<>();
        return content -> {
            Deque<Runnable> same = count == 0 ? null : unused.computeIfAbsent(content, this::copyOfEnvelopes);
            return same == null || same.isEmpty() ? content : same.remove();
        };
    }

    private synchronized @Nullable Deque<Runnable> copyOfEnvelopes(Runnable content) {
        Deque<Runnable> same = byContent.get(content);
        return same == null ? null : new ArrayDeque<>(same);
    }

    /** Lets go of the envelopes whose tasks the user has taken out of the queue, once they are the majority. */
    void forgetThoseNotIn(Collection<Runnable> queue) {
        if (count <= FEW || count / 2 <= queue.size()) {
            return;
        }
        synchronized (this) {
            Set<Runnable> live = Collections.newSetFromMap(new IdentityHashMap<>());
            Stream.of(queue.toArray(new Runnable[0])).map(inTurn()).forEach(live::add);
            live.addAll(arriving);
            byContent.values().forEach(same -> same.retainAll(live));
            byContent.values().removeIf(Deque::isEmpty);
            count = byContent.values().stream().mapToInt(Deque::size).sum();
        }
    }

    /** Returns whether the envelope was here. */
    synchronized boolean forget(Runnable content, Runnable envelope) {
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
