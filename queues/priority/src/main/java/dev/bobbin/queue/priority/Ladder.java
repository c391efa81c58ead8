package dev.bobbin.queue.priority;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Rungs from the least urgent up, chained to their neighbours and indexed by a B-tree. One ladder is sorted either by
 * {@link Rung#urgency} or by {@link Rung#key}.
 *
 * <p>Only a search compares, and it changes nothing. Rungs are added and removed by position, so no {@code compareTo}
 * can damage the ladder, and removing allocates nothing. Branches are never merged: each goes with its last child.
 *
 * <p>That is what it buys over the JDK's collections: a heap compares as a task leaves and loses tasks if that throws, and
 * a {@code TreeMap} compares or allocates to remove. With 100,000 tasks waiting it takes 40 to 65% of their time on ten ranks or
 * 10,000 priorities. Where every task differs it is no faster than a heap.
 */
final class Ladder<R extends Ladder.Rung<R>> {
    private static final int WIDEST = 32;

    private Branch<R> root = new Branch<>(2);

    /** Returns the highest rung that is no more urgent than this, or failing that the lowest, if there is one. */
    @Nullable
    R near(long urgency) {
        Rung<R> node = root;
        while (node instanceof Branch<R> branch) {
            int at = 0;
            for (int span = branch.count; span > 1; span -= span / 2) {
                int probe = at + span / 2;
                at = branch.urgencies[probe] <= urgency ? probe : at;
            }
            node = branch.children[at];
        }
        return asRung(node);
    }

    /** Returns the highest rung that a task with this key goes before, or failing that the lowest, if there is one. */
    @Nullable
    R near(Comparable<Object> key, boolean winsTies) {
        Rung<R> node = root;
        while (node instanceof Branch<R> branch) {
            int at = 0;
            for (int end = branch.count; end - at > 1; ) {
                int probe = (at + end) >>> 1;
                if (SortedTasks.goesBefore(key, Objects.requireNonNull(branch.children[probe].key), winsTies)) {
                    at = probe;
                } else {
                    end = probe;
                }
            }
            node = branch.children[at];
        }
        return asRung(node);
    }

    @Nullable
    R lowest() {
        // Rungs sorted by key all have an urgency of zero, so this finds the lowest of either kind.
        return near(Long.MIN_VALUE);
    }

    @Nullable
    R highest() {
        Rung<R> node = root;
        while (node instanceof Branch<R> branch) {
            node = branch.children[branch.count == 0 ? 0 : branch.count - 1];
        }
        return asRung(node);
    }

    /** Puts a rung just above or below a neighbour, which is null only if the ladder is empty. It may fail, whole. */
    void add(R rung, @Nullable R neighbour, boolean above) {
        if (neighbour == null) {
            put(root, 0, rung);
            return;
        }
        R higher = above ? neighbour.higher : neighbour;
        R lower = above ? neighbour : neighbour.lower;
        Branch<R> branch = parentWithRoom(neighbour);
        put(branch, branch.indexOf(neighbour) + (above ? 1 : 0), rung);
        chain(higher, rung);
        chain(rung, lower);
    }

    /** A removed rung keeps its links, so that a walk along the chain can go on from it. */
    void remove(R rung) {
        Rung<R> gone = rung;
        Branch<R> branch = Objects.requireNonNull(rung.parent);
        while (branch.count == 1 && branch.parent != null) {
            gone = branch;
            branch = branch.parent;
        }
        int at = branch.indexOf(gone);
        branch.move(at + 1, branch, at);
        branch.truncate(branch.count - 1);
        if (at == 0) {
            relabel(branch);
        }
        while (root.count == 1 && root.children[0] instanceof Branch<R> only) {
            only.parent = null;
            only.key = null;
            root = only;
        }
        chain(rung.higher, rung.lower);
    }

    /** Gives a rung another key, which must leave it in its place, and lets go of the old one. */
    void rekey(R rung, Comparable<Object> key) {
        rung.key = key;
        Branch<R> branch = Objects.requireNonNull(rung.parent);
        if (branch.children[0] == rung) {
            relabel(branch);
        }
    }

    private void put(Branch<R> branch, int at, Rung<R> child) {
        branch.move(at, branch, at + 1);
        branch.children[at] = child;
        branch.urgencies[at] = child.urgency;
        branch.count++;
        child.parent = branch;
        if (at == 0) {
            relabel(branch);
        }
    }

    /** Makes room beside a node. Each step gets its memory first and leaves a sound tree, so any of them may fail. */
    private Branch<R> parentWithRoom(Rung<R> node) {
        Branch<R> parent = Objects.requireNonNull(node.parent);
        if (parent.count == WIDEST) {
            split(parent);
        } else if (parent.count == parent.children.length) {
            parent.widen();
        }
        return Objects.requireNonNull(node.parent);
    }

    private void split(Branch<R> full) {
        Branch<R> upper = new Branch<>(WIDEST);
        if (full == root) {
            root = new Branch<>(2);
            put(root, 0, full);
            relabel(full);
        }
        Branch<R> parent = parentWithRoom(full);
        full.move(WIDEST / 2, upper, 0);
        full.truncate(WIDEST / 2);
        while (upper.count < WIDEST / 2) {
            upper.children[upper.count++].parent = upper;
        }
        upper.label();
        put(parent, parent.indexOf(full) + 1, upper);
    }

    private void relabel(Branch<R> changed) {
        int at = 0;
        for (Branch<R> branch = changed; at == 0 && branch.parent != null; branch = branch.parent) {
            branch.label();
            at = branch.parent.indexOf(branch);
            branch.parent.urgencies[at] = branch.urgency;
        }
    }

    private void chain(@Nullable R higher, @Nullable R lower) {
        if (higher != null) {
            higher.lower = lower;
        }
        if (lower != null) {
            lower.higher = higher;
        }
    }

    @SuppressWarnings("unchecked") // Whatever is not a branch came through add.
    private @Nullable R asRung(@Nullable Rung<R> node) {
        return (R) node;
    }

    /** A place on a ladder. */
    static class Rung<R extends Rung<R>> {
        long urgency;

        @Nullable
        Comparable<Object> key;

        @Nullable
        R higher;

        @Nullable
        R lower;

        @Nullable
        Branch<R> parent;
    }

    /** Every branch but the root bears the urgency and key of its lowest child. */
    static final class Branch<R extends Rung<R>> extends Rung<R> {
        Rung<R>[] children;

        /** The children's urgencies again, so that a search need not visit them. */
        long[] urgencies;

        int count;

        @SuppressWarnings("unchecked") // Java has no generic arrays.
        Branch(int width) {
            children = (Rung<R>[]) new Rung<?>[width];
            urgencies = new long[width];
        }

        /** Looks from the top, where tasks leave. */
        int indexOf(Rung<R> child) {
            int at = count - 1;
            while (children[at] != child) {
                at--;
            }
            return at;
        }

        void widen() {
            Rung<R>[] wider = Arrays.copyOf(children, 2 * count);
            urgencies = Arrays.copyOf(urgencies, 2 * count);
            children = wider;
        }

        /** Copies the children from an index upwards. */
        void move(int from, Branch<R> target, int to) {
            if (from < count) {
                System.arraycopy(children, from, target.children, to, count - from);
                System.arraycopy(urgencies, from, target.urgencies, to, count - from);
            }
        }

        @SuppressWarnings("NullAway") // The slots from count on are empty.
        void truncate(int length) {
            while (count > length) {
                children[--count] = null;
            }
        }

        void label() {
            urgency = urgencies[0];
            key = children[0].key;
        }
    }
}
