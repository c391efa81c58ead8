package dev.bobbin.executor.task;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.spi.ShortLock;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads that are parked until one thing is done. Waking them needs no memory. */
final class Waiters extends ShortLock {
    @GuardedBy("this")
    private @Nullable Node first;

    private static final class Node {
        final Thread thread = Thread.currentThread();

        @Nullable
        Node previous;

        @Nullable
        Node next;
    }

    /** Returns false if the deadline came first. Whoever makes {@code awaited} done calls {@link #unparkAll} then. */
    boolean await(Awaited awaited, TaskHost host, long deadline) throws InterruptedException {
        Node node = new Node();
        link(node);
        try {
            while (!awaited.isDone()) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                if (deadline == Clock.NEVER) {
                    host.park(awaited);
                } else if (!Clock.parkUntil(awaited, deadline)) {
                    return false;
                }
            }
            return true;
        } finally {
            unlink(node);
        }
    }

    private void link(Node node) {
        lock();
        try {
            node.next = first;
            if (first != null) {
                first.previous = node;
            }
            first = node;
        } finally {
            unlock();
        }
    }

    private void unlink(Node node) {
        lock();
        try {
            if (node.next != null) {
                node.next.previous = node.previous;
            }
            if (node.previous != null) {
                node.previous.next = node.next;
            } else if (first == node) {
                first = node.next;
            }
        } finally {
            unlock();
        }
    }

    void unparkAll() {
        for (Thread thread = poll(); thread != null; thread = poll()) {
            // Outside the lock, which the woken thread takes at once.
            LockSupport.unpark(thread);
        }
    }

    private @Nullable Thread poll() {
        lock();
        try {
            Node node = first;
            if (node == null) {
                return null;
            }
            first = node.next;
            node.next = null;
            if (first != null) {
                first.previous = null;
            }
            return node.thread;
        } finally {
            unlock();
        }
    }
}
