package dev.bobbin.jmx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEvent.Kind;
import dev.bobbin.api.PoolReport.StuckTask;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightEventsTest {
    @TempDir
    Path folder;

    @Test
    void aSwapIsRecordedAndAMereChangeOfSettingsIsNot() throws IOException {
        List<RecordedEvent> events = record(event(Kind.SWAPPED, 0), event(Kind.RECONFIGURED, 0));

        assertThat(events).singleElement().satisfies(swap -> {
            assertThat(swap.getEventType().getName()).isEqualTo("dev.bobbin.Swap");
            assertThat(swap.getString("pool")).isEqualTo("orders");
            assertThat(swap.getString("message")).isEqualTo("the particulars");
        });
    }

    @Test
    void rejectionsAreRecordedWithTheirCount() throws IOException {
        assertThat(record(event(Kind.REJECTING, 1000)))
                .map(event -> event.getLong("count"))
                .containsExactly(1000L);
    }

    @Test
    void eachStuckTaskIsAnEventOfItsOwn() throws IOException {
        StuckTask task = new StuckTask("Export", "orders-1", Duration.ofSeconds(61), "com.shop", List.of("a", "b"), 7);

        assertThat(record(event(Kind.STUCK, 2, task, task))).hasSize(2).allSatisfy(stuck -> {
            assertThat(List.of("task", "worker", "owner", "stack"))
                    .map(stuck::getString)
                    .containsExactly("Export", "orders-1", "com.shop", "a\nb");
            assertThat(stuck.getDuration("age")).hasSeconds(61);
        });
    }

    private List<RecordedEvent> record(PoolEvent... events) throws IOException {
        FlightEvents listener = new FlightEvents();
        Path file = folder.resolve("recording.jfr");
        try (Recording recording = new Recording()) {
            recording.start();
            List.of(events).forEach(listener::onEvent);
            listener.deactivate();
            recording.dump(file);
        }
        return RecordingFile.readAllEvents(file);
    }

    private static PoolEvent event(Kind kind, long count, StuckTask... stuck) {
        return new PoolEvent(Instant.EPOCH, "orders", kind, "the particulars", count, List.of(stuck));
    }
}
