package dev.bobbin.itests.queues;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.queue.array.ArrayQueueProvider;
import dev.bobbin.queue.fair.FairQueueProvider;
import dev.bobbin.queue.priority.PriorityQueueProvider;
import dev.bobbin.queue.stealing.StealingQueueProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.TaskQueue;
import dev.bobbin.spi.TaskQueues;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.LinkedTransferQueue;
import java.util.concurrent.PriorityBlockingQueue;

/** Every queue that the project ships, by name. */
final class StockQueues {
    private StockQueues() {}

    static TaskQueue make(String name, int capacity) {
        PartSettings settings = PartSettings.of(
                PoolConfig.builder("test").queueCapacity(capacity).build(), PartKind.QUEUE);
        return switch (name) {
            case "linked" -> TaskQueues.fifo(capacity);
            case "array" -> new ArrayQueueProvider().create(settings);
            case "priority" -> new PriorityQueueProvider().create(settings);
            case "fair" -> new FairQueueProvider().create(settings);
            case "stealing" -> new StealingQueueProvider().create(settings);
            case "adapted-array" -> TaskQueues.adapt(new ArrayBlockingQueue<>(capacity));
            case "adapted-linked" -> TaskQueues.adapt(new LinkedBlockingQueue<>(capacity));
            case "adapted-transfer" -> TaskQueues.adapt(new LinkedTransferQueue<>(), capacity);
            case "adapted-priority" -> TaskQueues.adapt(new PriorityBlockingQueue<>(), capacity);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
