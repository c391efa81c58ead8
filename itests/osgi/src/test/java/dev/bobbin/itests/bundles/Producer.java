package dev.bobbin.itests.bundles;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.ledger.Ledger;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;

/** A soak's consumer bundle. It submits every kind of task until it is stopped, and leaves the last ones behind. */
public final class Producer implements BundleActivator {
    /** The most unsettled tasks it has, which keeps the roomy pools from ever being full. */
    private static final int WINDOW = 512;

    /** The default {@code policy.timeout}. Every task is short, so a caller that waits this long has been forgotten. */
    private static final Duration BLOCK_TIMEOUT = Duration.ofSeconds(30);

    private final Queue<Ledger.Entry> unsettled = new ArrayDeque<>();
    private final Ledger.Sequence inTurn = new Ledger.Sequence();
    private final List<Ledger.Sequence> keys =
            Stream.generate(Ledger.Sequence::new).limit(5).toList();
    private volatile boolean stopped;
    private Ledger ledger;
    private SplittableRandom random;
    private ThreadPool wide;
    private ThreadPool single;
    private ThreadPool tight;
    private ThreadPool full;
    private Future<?> periodic;
    private Thread thread;

    @Override
    public void start(BundleContext context) throws InvalidSyntaxException {
        ledger = context.getService(context.getServiceReference(Ledger.class));
        random = new SplittableRandom(
                Long.parseLong(context.getBundle().getHeaders().get("Seed")));
        wide = pool(context, "wide");
        single = pool(context, "single");
        tight = pool(context, "tight");
        full = pool(context, "full");
        periodic = wide.scheduleWithFixedDelay(Thread::yield, 0, 5, MILLISECONDS);
        thread = new Thread(this::produce, context.getBundle().getSymbolicName());
        thread.setContextClassLoader(getClass().getClassLoader());
        thread.setUncaughtExceptionHandler((dead, failure) -> ledger.check(false, "producer died: " + failure));
        thread.start();
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        stopped = true;
        thread.join();
        ledger.inherit(List.copyOf(unsettled), periodic);
    }

    private void produce() {
        while (!stopped) {
            if (unsettled.size() < WINDOW) {
                submitOne();
            } else if (unsettled.element().isSettled()) {
                unsettled.remove();
            } else {
                LockSupport.parkNanos(100_000);
            }
        }
    }

    private void submitOne() {
        int dice = random.nextInt(100);
        if (dice < 25) {
            hand(ledger.open(ledger.wide, null, false), executing(wide), false);
        } else if (dice < 35) {
            String tenant = "tenant-" + random.nextInt(3);
            hand(
                    ledger.open(ledger.wide, null, false),
                    task -> wide.withOwner(tenant).submitCompletable(Executors.callable(task)),
                    false);
        } else if (dice < 45) {
            hand(ledger.open(ledger.wide, null, false), wide::submit, false);
        } else if (dice < 55) {
            hand(ledger.open(ledger.wide, null, false), wide.withPriority(random.nextInt(-2, 3))::submit, false);
        } else if (dice < 65) {
            Ledger.Sequence key = keys.get(random.nextInt(keys.size()));
            Executor keyed = wide.withKey(key).withPriority(random.nextInt(2));
            hand(ledger.open(ledger.wide, key, false), executing(keyed), false);
        } else if (dice < 67) {
            long delay = random.nextInt(500);
            hand(ledger.open(ledger.wide, null, true), task -> wide.schedule(task, delay, MICROSECONDS), false);
        } else if (dice < 90) {
            hand(ledger.open(ledger.single, inTurn, false), dice < 80 ? executing(single) : single::submit, false);
        } else if (dice < 91) {
            // Three at once, which is more than the pool holds.
            for (int i = 0; i < 3; i++) {
                hand(ledger.open(ledger.full, null, false), full::submit, false);
            }
        } else {
            long start = System.nanoTime();
            hand(ledger.open(ledger.tight, null, true), tight::submit, true);
            ledger.check(System.nanoTime() - start < BLOCK_TIMEOUT.toNanos(), "blocked caller never woken");
        }
    }

    private void hand(Ledger.Entry entry, Function<Runnable, Future<?>> pool, boolean mayBeFull) {
        try {
            entry.accepted(pool.apply(new Task(entry)));
            unsettled.add(entry);
        } catch (RuntimeException e) {
            entry.refused(e, mayBeFull && e instanceof RejectedExecutionException && e.getCause() == null);
        }
    }

    private static Function<Runnable, Future<?>> executing(Executor pool) {
        return task -> {
            pool.execute(task);
            return null;
        };
    }

    private static ThreadPool pool(BundleContext context, String name) throws InvalidSyntaxException {
        return context.getService(context.getServiceReferences(ThreadPool.class, "(pool.name=" + name + ")")
                .iterator()
                .next());
    }

    /** Makes the task this bundle's code, which may run after the bundle has gone. */
    private record Task(Runnable entry) implements Runnable {
        @Override
        public void run() {
            entry.run();
        }
    }
}
