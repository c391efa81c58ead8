package dev.bobbin.admin.internal;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.admin.internal.Diagnosis.Finding;
import dev.bobbin.api.PoolEvent.Kind;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which of one pool's findings are raised. News of a kind is raised once in {@link #GAP}, and what has not changed
 * once in {@link #REMINDER}. A finding that is held back is not lost, since the next reading finds it again.
 */
final class AlertLimiter {
    static final Duration GAP = Duration.ofSeconds(10);
    static final Duration REMINDER = Duration.ofMinutes(5);

    /** Someone who is mending a file wants to hear of each attempt, so this many may come closer together. */
    static final int WIRING_BURST = 5;

    @GuardedBy("this")
    private final Map<Kind, Raised> raised = new EnumMap<>(Kind.class);

    /** {@code paidUntil} moves on by one gap with each alert; {@code identity} is null once the trouble is over. */
    private record Raised(@Nullable Object identity, long at, long paidUntil) {}

    synchronized boolean admits(Finding finding, long now) {
        Raised last = raised.getOrDefault(finding.kind(), new Raised(null, now, now));
        long debt = Math.max(0, last.paidUntil() - now);
        long credit = Diagnosis.OF_WIRING.contains(finding.kind()) ? (WIRING_BURST - 1) * GAP.toNanos() : 0;
        boolean known = finding.identity().equals(last.identity()) && now - last.at() < REMINDER.toNanos();
        if (known || debt > credit) {
            return false;
        }
        raised.put(finding.kind(), new Raised(finding.identity(), now, now + debt + GAP.toNanos()));
        return true;
    }

    /** Makes it news when one of these kinds, not among the findings now, comes back. */
    synchronized void forgetAbsent(Set<Kind> kinds, List<Finding> findings) {
        raised.replaceAll((kind, last) ->
                kinds.contains(kind) && findings.stream().noneMatch(finding -> finding.kind() == kind)
                        ? new Raised(null, last.at(), last.paidUntil())
                        : last);
    }
}
