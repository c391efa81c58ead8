package dev.bobbin.benchmarks.harness;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Reads what the JVM has used. The compiler's and the collector's threads are not counted. */
public final class Usage {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final Map<Long, Long> cpuAtStart = byThread(THREADS::getThreadCpuTime);
    private final Map<Long, Long> bytesAtStart = byThread(THREADS::getThreadAllocatedBytes);

    private Usage() {}

    /** Starts counting. A thread that ends meanwhile takes its share with it. */
    public static Usage fromNow() {
        return new Usage();
    }

    /** Returns the CPU time of all threads. */
    public long cpuNanos() {
        return growth(cpuAtStart, byThread(THREADS::getThreadCpuTime));
    }

    /** Returns the CPU time of all threads but this one. */
    public long othersCpuNanos() {
        Map<Long, Long> now = byThread(THREADS::getThreadCpuTime);
        now.remove(Thread.currentThread().getId());
        return growth(cpuAtStart, now);
    }

    /** Returns what all threads have allocated. */
    public long allocatedBytes() {
        return growth(bytesAtStart, byThread(THREADS::getThreadAllocatedBytes));
    }

    /** Returns the size of what is reachable, after a full collection. */
    public static long liveBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static Map<Long, Long> byThread(UnaryOperator<long[]> counter) {
        long[] ids = THREADS.getAllThreadIds();
        long[] counts = counter.apply(ids);
        Map<Long, Long> byThread = new HashMap<>();
        for (int i = 0; i < ids.length; i++) {
            if (counts[i] >= 0) {
                byThread.put(ids[i], counts[i]);
            }
        }
        return byThread;
    }

    private static long growth(Map<Long, Long> before, Map<Long, Long> after) {
        return after.entrySet().stream()
                .mapToLong(thread -> thread.getValue() - before.getOrDefault(thread.getKey(), 0L))
                .sum();
    }
}
