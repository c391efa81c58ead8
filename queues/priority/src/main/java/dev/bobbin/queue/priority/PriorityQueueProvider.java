package dev.bobbin.queue.priority;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import java.time.Duration;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** {@code queue=priority}: by {@code withPriority}, then {@code Comparable}, then arrival. */
@Component
public final class PriorityQueueProvider implements QueueProvider {
    @Override
    public String name() {
        return "priority";
    }

    @Override
    public Set<String> keys() {
        return Set.of("aging");
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return new PriorityTaskQueue(settings.capacity(), settings.duration("aging", Duration.ZERO), System::nanoTime);
    }
}
