package dev.bobbin.benchmarks.workloads;

import java.util.ArrayList;
import java.util.List;

/** A pool's size, sampled at even intervals through one phase of a load. */
final class SizeHistory {
    private final List<Integer> sizes = new ArrayList<>();
    private final long sampleMillis;
    private final int finalSamples;

    SizeHistory(long sampleMillis, int finalSamples) {
        this.sampleMillis = sampleMillis;
        this.finalSamples = finalSamples;
    }

    void add(int size) {
        sizes.add(size);
    }

    int finalSize() {
        return sortedEnd().get(finalSamples / 2);
    }

    int finalSwing() {
        return sortedEnd().get(finalSamples - 1) - sortedEnd().get(0);
    }

    /** Returns when the size was last further from its final value than a quarter of that, and than one thread. */
    double secondsToSettle() {
        int target = finalSize();
        int unsettled = sizes.size();
        while (unsettled > 0 && Math.abs(sizes.get(unsettled - 1) - target) <= Math.max(1, target / 4)) {
            unsettled--;
        }
        return unsettled * sampleMillis / 1e3;
    }

    /** Returns how often growing turned into shrinking, or shrinking into growing. */
    int reversals() {
        int reversals = 0;
        int direction = 0;
        for (int i = 1; i < sizes.size(); i++) {
            int step = Integer.signum(sizes.get(i) - sizes.get(i - 1));
            if (step != 0) {
                reversals += step == -direction ? 1 : 0;
                direction = step;
            }
        }
        return reversals;
    }

    private List<Integer> sortedEnd() {
        return sizes.subList(sizes.size() - finalSamples, sizes.size()).stream()
                .sorted()
                .toList();
    }
}
