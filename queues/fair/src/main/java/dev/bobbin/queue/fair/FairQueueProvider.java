package dev.bobbin.queue.fair;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import org.osgi.service.component.annotations.Component;

/** {@code queue=fair}: takes turns between the consumer bundles whose tasks are waiting. */
@Component
public final class FairQueueProvider implements QueueProvider {
    @Override
    public String name() {
        return "fair";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return new FairQueue(settings.capacity());
    }
}
