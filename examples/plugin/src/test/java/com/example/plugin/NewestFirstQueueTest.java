package com.example.plugin;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.TaskQueueContract;
import dev.bobbin.testkit.TestParts;
import dev.bobbin.testkit.TestTasks;
import java.util.List;
import org.junit.jupiter.api.Test;

class NewestFirstQueueTest extends TaskQueueContract {
    @Override
    protected TaskQueue newQueue(int capacity) {
        return TestParts.queue("newest-first", capacity);
    }

    @Test
    void runsTheNewestTaskFirst() {
        TaskQueue queue = newQueue(2);
        Runnable older = TestTasks.named("older");
        Runnable newer = TestTasks.named("newer");
        queue.offer(older);
        queue.offer(newer);
        assertEquals(List.of(newer, older), TestTasks.drain(queue));
    }
}
