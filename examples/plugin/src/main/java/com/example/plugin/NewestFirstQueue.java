package com.example.plugin;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.concurrent.LinkedBlockingDeque;
import org.osgi.service.component.annotations.Component;

/** Runs the newest task first, so that under overload most callers are still served quickly. */
@Component
public final class NewestFirstQueue implements QueueProvider {
    @Override
    public String name() {
        return "newest-first";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        return TaskQueues.adapt(new LinkedBlockingDeque<>(settings.capacity()) {
            @Override
            public boolean offer(Runnable task) {
                return offerFirst(task);
            }
        });
    }
}
