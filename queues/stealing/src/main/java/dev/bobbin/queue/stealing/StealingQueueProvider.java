package dev.bobbin.queue.stealing;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import org.osgi.service.component.annotations.Component;

/** {@code queue=stealing}: a lane for each thread, from which idle workers steal. */
@Component
public final class StealingQueueProvider implements QueueProvider {
    private static final int FEWEST_LANES = 8;
    private static final int MOST_LANES = 256;

    @Override
    public String name() {
        return "stealing";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        // Two for each processor or more, so that the threads that are running seldom share one.
        int lanes = Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors() - 1);
        return new StealingQueue(settings.capacity(), Math.max(FEWEST_LANES, Math.min(lanes, MOST_LANES)));
    }
}
