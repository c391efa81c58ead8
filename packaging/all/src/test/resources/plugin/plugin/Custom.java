package plugin;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;

/** A queue from a module that no other module requires. */
public final class Custom implements QueueProvider {
    @Override
    public String name() {
        return "custom";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return TaskQueues.fifo(settings.capacity());
    }
}
