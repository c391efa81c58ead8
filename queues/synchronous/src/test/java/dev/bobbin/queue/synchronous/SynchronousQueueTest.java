package dev.bobbin.queue.synchronous;

import dev.bobbin.spi.TaskQueue;
import dev.bobbin.testkit.HandOffQueueContract;
import dev.bobbin.testkit.TestParts;

class SynchronousQueueTest extends HandOffQueueContract {
    @Override
    protected TaskQueue newQueue() {
        return TestParts.queue("synchronous", 100);
    }
}
