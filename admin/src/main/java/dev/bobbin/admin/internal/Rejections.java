package dev.bobbin.admin.internal;

import static java.util.stream.Collectors.joining;

import dev.bobbin.api.Outcome;
import java.util.EnumMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that reached the policy, by what became of them: all so far, or those between two readings.
 *
 * @param policy the policy at the reading, or throughout the span; null if it changed, or a stand-in may have answered
 */
record Rejections(Map<Outcome, Long> counts, @Nullable Tenure policy) {
    /** A policy's unbroken time in force. The number tells a policy that has come back from one that never left. */
    record Tenure(String name, int number) {}

    Rejections since(Rejections earlier) {
        Map<Outcome, Long> between = new EnumMap<>(Outcome.class);
        counts.forEach((outcome, count) -> between.put(outcome, Math.max(0, count - earlier.count(outcome))));
        return new Rejections(between, policy != null && policy.equals(earlier.policy) ? policy : null);
    }

    long total() {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    String inWords() {
        return Events.tasks(total()) + " did not fit" + (policy == null ? "" : " and went to policy=" + policy.name())
                + Stream.of(Outcome.values())
                        .filter(outcome -> count(outcome) > 0)
                        .map(outcome -> count(outcome) + " " + fate(outcome))
                        .collect(joining(", ", ": ", ""));
    }

    private long count(Outcome outcome) {
        return counts.getOrDefault(outcome, 0L);
    }

    private static String fate(Outcome outcome) {
        return switch (outcome) {
            case RAN -> "run by the submitter";
            case QUEUED -> "queued after all";
            case FORWARDED -> "forwarded";
            case DROPPED -> "dropped";
            case REFUSED -> "refused";
        };
    }
}
