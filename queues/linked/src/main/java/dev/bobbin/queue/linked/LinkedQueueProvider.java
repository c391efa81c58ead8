package dev.bobbin.queue.linked;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import org.osgi.service.component.annotations.Component;

/** {@code queue=linked}: first in, first out, in memory that follows the backlog. */
@Component
public final class LinkedQueueProvider implements QueueProvider {
    @Override
    public String name() {
        return "linked";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return TaskQueues.fifo(settings.capacity());
    }
}
