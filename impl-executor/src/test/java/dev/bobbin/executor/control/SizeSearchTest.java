package dev.bobbin.executor.control;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.executor.control.SizeSearch.Epoch;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives the search with made-up loads, whose throughput is a function of the size. */
class SizeSearchTest {
    private static final int MAX = 256;
    private static final int EPOCHS_TO_SETTLE = 20;

    private final SizeSearch search = new SizeSearch();
    private int size = 1;

    /** Gains with every thread up to {@code useful}, and then no more. */
    private static IntToDoubleFunction saturatingAt(int useful) {
        return threads -> 100.0 * Math.min(threads, useful);
    }

    private List<Integer> run(int epochs, IntToDoubleFunction throughput, double blocked) {
        List<Integer> sizes = new ArrayList<>();
        for (int i = 0; i < epochs; i++) {
            SizeSearch.Move move = search.next(new Epoch(size, throughput.applyAsDouble(size), blocked), 1, MAX);
            assertThat(move.size() == size || !move.why().isEmpty())
                    .as("a move has a reason")
                    .isTrue();
            size = move.size();
            sizes.add(size);
        }
        assertThat(sizes).allMatch(threads -> threads >= 1 && threads <= MAX);
        return sizes;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 8, 17, 50, 200, MAX})
    void settlesWithinATenthOfTheBestThroughputAndStays(int useful) {
        IntToDoubleFunction load = saturatingAt(useful);
        run(EPOCHS_TO_SETTLE, load, 0.9);
        int settled = size;
        assertThat(load.applyAsDouble(settled)).isGreaterThanOrEqualTo(0.9 * load.applyAsDouble(useful));
        assertThat(settled).isLessThanOrEqualTo(4 * useful);
        assertThat(run(100, load, 0.9)).containsOnly(settled);
    }

    @Test
    void noiseDoesNotMoveASettledSize() {
        run(EPOCHS_TO_SETTLE, saturatingAt(16), 0.9);
        int settled = size;
        Random random = new Random(1);
        assertThat(run(500, threads -> random.nextDouble(1_300, 1_900), 0.9)).containsOnly(settled);
    }

    @Test
    void followsALoadThatTurnsFromBlockingToComputingAndBack() {
        run(EPOCHS_TO_SETTLE, saturatingAt(64), 0.9);
        run(EPOCHS_TO_SETTLE, saturatingAt(2), 0);
        assertThat(size).isBetween(2, 3);
        run(EPOCHS_TO_SETTLE, saturatingAt(64), 0.9);
        assertThat(size).isGreaterThanOrEqualTo(58);
    }

    @Test
    void growsToMaxWhileNoTaskEnds() {
        assertThat(run(EPOCHS_TO_SETTLE, threads -> 0, 1)).isSorted().endsWith(MAX);
    }
}
