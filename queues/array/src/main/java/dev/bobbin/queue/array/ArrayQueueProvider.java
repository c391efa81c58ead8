package dev.bobbin.queue.array;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.TaskQueue;
import org.osgi.service.component.annotations.Component;

/** {@code queue=array}: first in, first out, in an array that is allocated once. */
@Component
public final class ArrayQueueProvider implements QueueProvider {
    @Override
    public String name() {
        return "array";
    }

    @Override
    public TaskQueue create(PartSettings settings) {
        int capacity = settings.capacity();
        if (capacity == PoolConfig.UNBOUNDED) {
            throw settings.refused("capacity", "queue=array needs a number; give one, or use queue=linked");
        }
        long heap = Runtime.getRuntime().maxMemory();
        // Below 32 GB the JVM normally halves its references.
        long bytes = (long) RingQueue.slotsFor(capacity) * (heap < 32L << 30 ? Integer.BYTES : Long.BYTES);
        if (bytes > heap / 2) {
            throw tooLarge(settings, bytes, "more than half of the heap's " + (heap >> 20) + " MB");
        }
        try {
            return new RingQueue(capacity);
        } catch (OutOfMemoryError e) {
            throw tooLarge(settings, bytes, "more than the heap has free");
        }
    }

    private static IllegalArgumentException tooLarge(PartSettings settings, long bytes, String why) {
        return settings.refused(
                "capacity",
                "queue=array would allocate " + (bytes >> 20) + " MB at once, " + why
                        + "; lower the capacity, or use queue=linked");
    }
}
