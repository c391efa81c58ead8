package dev.bobbin.executor.core;

import org.jspecify.annotations.Nullable;

/** Blocked submitters that wait for the same thing, oldest first. Only {@link BlockedSubmitters} changes it. */
public final class SubmitterLine {
    private volatile @Nullable Link first;
    private @Nullable Link last;

    /** One submitter's place in one line. */
    static final class Link {
        final Object waiter;
        private final SubmitterLine line;
        private @Nullable Link previous;
        private @Nullable Link next;

        Link(Object waiter, SubmitterLine line) {
            this.waiter = waiter;
            this.line = line;
        }

        void join() {
            previous = line.last;
            if (previous == null) {
                line.first = this;
            } else {
                previous.next = this;
            }
            line.last = this;
        }

        void leave() {
            if (previous == null) {
                line.first = next;
            } else {
                previous.next = next;
            }
            if (next == null) {
                line.last = previous;
            } else {
                next.previous = previous;
            }
        }
    }

    boolean isEmpty() {
        return first == null;
    }

    @Nullable
    Object oldest() {
        Link link = first;
        return link == null ? null : link.waiter;
    }
}
