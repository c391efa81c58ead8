package dev.bobbin.admin.internal;

import static dev.bobbin.api.PoolEvent.Kind.ADDED;
import static dev.bobbin.api.PoolEvent.Kind.DEGRADED;
import static dev.bobbin.api.PoolEvent.Kind.EDIT_REFUSED;
import static dev.bobbin.api.PoolEvent.Kind.RECONFIGURED;
import static dev.bobbin.api.PoolEvent.Kind.REMOVED;
import static dev.bobbin.api.PoolEvent.Kind.SWAPPED;
import static dev.bobbin.api.PoolEvent.Kind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class WiringEventsTest {
    private final Watched watched = new Watched();

    @Test
    void eachChangeInAPoolsLifeIsAnEvent() {
        watched.become(running("a", "1", "q 1.0", ""));
        watched.become(running("a", "2", "q 1.0", ""));
        watched.become(running("a", "2", "q 2.0", ""));
        watched.become(running("b", "2", "q 2.0", ""));
        watched.become(null);

        assertThat(watched.events)
                .extracting(PoolEvent::pool, PoolEvent::kind, PoolEvent::message)
                .containsExactly(
                        tuple("a", ADDED, "core=1"),
                        tuple("a", RECONFIGURED, "core 1 -> 2"),
                        tuple("a", SWAPPED, "queue array (q 1.0) -> array (q 2.0)"),
                        tuple("a", REMOVED, "renamed to b"),
                        tuple("b", ADDED, "name a -> b"),
                        tuple("b", REMOVED, "it takes no more tasks"));
    }

    @Test
    void aPartThatLeavesAgainIsNewsAgain() {
        for (int i = 0; i < 2; i++) {
            watched.become(running("a", "1", "q 1.0", ""));
            watched.become(running("a", "1", "", ""));
            watched.tick();
        }

        assertThat(watched.raised(DEGRADED)).extracting(PoolEvent::message).containsExactly("left", "left");
    }

    @Test
    void aFloodOfRefusedEditsIsLimitedAndTheLastIsStillTold() {
        for (int edit = 1; edit <= 100; edit++) {
            watched.become(running("a", "1", "q 1.0", "edit " + edit));
        }
        assertThat(watched.raised(EDIT_REFUSED)).hasSize(AlertLimiter.WIRING_BURST);

        watched.pass(AlertLimiter.GAP);

        assertThat(watched.raised(EDIT_REFUSED))
                .last()
                .extracting(PoolEvent::message)
                .isEqualTo("edit 100");
    }

    @Test
    void aPoolMayWaitBrieflyForItsPartsWithoutAnAlert() {
        watched.become(stopped(PoolStatus.WAITING, "no queue"));
        assertThat(watched.events).isEmpty();

        watched.pass(PoolWatch.WAITING_GRACE);

        assertThat(watched.raised(UNAVAILABLE)).extracting(PoolEvent::message).containsExactly("WAITING: no queue");
    }

    @Test
    void whatAUserWroteCannotForgeALogEntry() {
        watched.become(stopped(PoolStatus.INVALID, "core=\033[2J\nERROR forged"));

        assertThat(watched.events)
                .map(Events::logLine)
                .containsExactly("Pool a UNAVAILABLE: INVALID: core=\\u001b[2J\\nERROR forged");
    }

    private static PoolInfo running(String name, String core, String queueBundle, String refusedEdit) {
        return new PoolInfo(
                name,
                queueBundle.isEmpty() ? PoolStatus.DEGRADED : PoolStatus.ACTIVE,
                queueBundle.isEmpty() ? "left" : "",
                refusedEdit,
                new TreeMap<>(Map.of("name", name, "core", core)),
                List.of(new PartInfo(PartKind.QUEUE, "array", queueBundle, 0, List.of())));
    }

    private static PoolInfo stopped(PoolStatus status, String cause) {
        return new PoolInfo("a", status, cause, "", new TreeMap<>(), List.of());
    }
}
