package dev.bobbin.itests.engine;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test runs a program that really runs out of memory, and then checks its own pool. */
class FullHeapTest {
    private static final List<String> SMALL = List.of("-Xmx12m");

    @TempDir
    Path scratch;

    @ParameterizedTest
    @ValueSource(strings = {"priority", "fair"})
    void aSwapThatRunsOutOfMemoryMovesTheBacklogOrIsRefused(String queue) throws Exception {
        Program.run(OutOfMemory.class, SMALL, scratch, "swap", queue);
    }

    @ParameterizedTest
    @CsvSource({"priority,linked", "linked,fair"})
    void aQueueThatFilledTheHeapCanBeSwapped(String before, String after) throws Exception {
        Program.run(OutOfMemory.class, SMALL, scratch, "overfill", before, after);
    }

    @Test
    void timersAndDeadlinesOutliveAFullHeap() throws Exception {
        Program.run(OutOfMemory.class, SMALL, scratch, "timers");
    }

    @ParameterizedTest
    @ValueSource(strings = {"execute", "submit", "submitCompletable"})
    void aTaskThatExhaustsTheHeapLeavesThePoolItsThread(String how) throws Exception {
        Program.run(OutOfMemory.class, SMALL, scratch, "hog", how);
    }

    @Test
    void trafficAndAStopOnAFullHeapLoseNoTask() throws Exception {
        Program.run(OutOfMemory.class, SMALL, scratch, "traffic");
    }
}
