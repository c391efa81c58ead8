package dev.bobbin.executor.control;

import org.jspecify.annotations.Nullable;

/**
 * Finds a good number of threads for a pool that has a backlog. It multiplies the number while throughput gains, or
 * else halves it while throughput holds, and then stays put until the load changes. A search never turns back on
 * itself, so it cannot oscillate.
 */
final class SizeSearch {
    /** Less than this is noise, or not worth twice the threads. */
    private static final double GAIN = 1.07;

    private static final double LOAD_CHANGE = 1.4;
    private static final double BLOCKING_CHANGE = 0.35;
    private static final int EPOCHS_TO_BELIEVE_A_CHANGE = 3;
    private static final int LARGEST_FACTOR = 4;
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /**
     * What was measured at one size.
     *
     * @param blocked the share of running tasks that were asleep or waiting for a lock; waiting for I/O does not show
     */
    record Epoch(int size, double throughput, double blocked) {}

    record Move(int size, String why) {}

    private enum Phase {
        FIRST_STEP_UP,
        GROWING,
        SHRINKING,
        SETTLED
    }

    private Phase phase = Phase.SETTLED;

    /** The size to go back to, and the throughput to beat or to hold; null before the first epoch. */
    private @Nullable Epoch best;

    private int oddEpochs;

    void forget() {
        best = null;
    }

    Move next(Epoch now, int min, int max) {
        Epoch before = best;
        if (before == null || now.throughput == 0) {
            return grow(now, Phase.FIRST_STEP_UP, min, max, now.throughput == 0 ? "no task ends" : "tasks are waiting");
        }
        return switch (phase) {
            case FIRST_STEP_UP, GROWING -> {
                if (now.throughput > GAIN * before.throughput) {
                    yield grow(now, Phase.GROWING, min, max, "more threads raised throughput");
                }
                yield phase == Phase.GROWING
                        ? settle(before, "more threads gained nothing")
                        : shrink(before, min, "more threads gained nothing");
            }
            case SHRINKING -> {
                if (now.throughput * GAIN < before.throughput) {
                    yield settle(before, "fewer threads lowered throughput");
                }
                Epoch held = new Epoch(now.size, Math.max(now.throughput, before.throughput), now.blocked);
                yield shrink(held, min, "fewer threads do as well");
            }
            case SETTLED -> {
                oddEpochs = differs(now, before) ? oddEpochs + 1 : 0;
                yield oddEpochs < EPOCHS_TO_BELIEVE_A_CHANGE
                        ? new Move(now.size, "")
                        : grow(now, Phase.FIRST_STEP_UP, min, max, "the load changed");
            }
        };
    }

    private static boolean differs(Epoch now, Epoch before) {
        return now.throughput > LOAD_CHANGE * before.throughput
                || before.throughput > LOAD_CHANGE * now.throughput
                || Math.abs(now.blocked - before.blocked) > BLOCKING_CHANGE;
    }

    private Move grow(Epoch from, Phase next, int min, int max, String why) {
        if (from.size >= max) {
            return next == Phase.GROWING || from.throughput == 0 ? settle(from, why) : shrink(from, min, why);
        }
        best = from;
        phase = next;
        // Larger steps while the threads that are not blocked leave most processors unused.
        double running = Math.max(from.size * (1 - from.blocked), 0.01);
        double factor = Math.max(2, Math.min(PROCESSORS / running, LARGEST_FACTOR));
        return new Move((int) Math.min(max, Math.ceil(factor * Math.max(from.size, 1))), why);
    }

    private Move shrink(Epoch from, int min, String why) {
        if (from.size <= min) {
            return settle(from, why);
        }
        best = from;
        phase = Phase.SHRINKING;
        return new Move(Math.max(min, from.size / 2), why);
    }

    private Move settle(Epoch at, String why) {
        best = at;
        phase = Phase.SETTLED;
        oddEpochs = 0;
        return new Move(at.size, why);
    }
}
