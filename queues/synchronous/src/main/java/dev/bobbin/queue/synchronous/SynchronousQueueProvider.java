package dev.bobbin.queue.synchronous;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import org.osgi.service.component.annotations.Component;

/** {@code queue=synchronous}: stores nothing, so a task goes straight to a worker or to the policy. */
@Component
public final class SynchronousQueueProvider implements QueueProvider {
    @Override
    public String name() {
        return "synchronous";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return TaskQueues.fifo(0);
    }
}
