package dev.bobbin.itests.engine.faults;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.policy;
import static dev.bobbin.executor.support.Settings.queue;
import static dev.bobbin.executor.support.Waits.PATIENCE;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolView;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.itests.engine.faults.Entry.Form;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.stream.IntStream;
import org.junit.jupiter.api.function.Executable;

/** One pool that lives through one {@link Story} with one fault, and is then audited. */
final class Trial extends Handler {

    private final Faults faults;
    private final boolean withForeignParts;
    private final List<Entry> ledger = new CopyOnWriteArrayList<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final List<Runnable> toRepeat = new ArrayList<>();
    private final List<Job> blockers = new ArrayList<>();
    private final Map<Integer, AtomicInteger> runningByKey = new HashMap<>();

    WiredPool pool;
    Lease lease;

    Trial(Faults faults, boolean withForeignParts) {
        this.faults = faults;
        this.withForeignParts = withForeignParts;
    }

    private Parts partsFor(PoolConfig config) {
        return withForeignParts
                ? Foreign.parts(config, (thread, failure) -> note(failure))
                : Parts.none().withQueue(queue(config)).withPolicy(policy(config));
    }

    /** Opens the pool, takes some of its threads, and lets the fault loose. */
    void begin(String settings, int busyThreads) {
        PoolConfig config = config(settings);
        pool = Pools.wire(config, partsFor(config));
        lease = pool.lease("consumer");
        if (withForeignParts) {
            pool.addListener(Foreign.wrap(PoolListener.class, new PoolListener() {}));
            pool.onFault((kind, failure) -> Faults.call("FaultObserver.accept"));
        }
        IntStream.range(0, busyThreads).forEach(i -> occupy());
        faults.arm();
    }

    private void occupy() {
        Job blocker = new Job("blocker");
        blockers.add(blocker);
        pool.execute(blocker);
        blocker.awaitStarted();
    }

    void releaseThreads() {
        blockers.forEach(Job::release);
    }

    /** Makes a call that the fault may break. Returns whether it returned. */
    boolean attempt(Executable call) {
        try {
            call.execute();
            return true;
        } catch (RejectedExecutionException | CancellationException | InterruptedException refusal) {
            return false;
        } catch (Throwable failure) {
            note(failure);
            return false;
        }
    }

    /** Makes a call, and makes it again once the fault is gone if it threw. */
    void insist(Runnable call) {
        if (!attempt(call::run)) {
            toRepeat.add(call);
        }
    }

    void note(Throwable failure) {
        if (failure != null && !(failure instanceof Planned) && !Faults.explains(failure)) {
            violations.add("a surprise: " + failure + " at " + Arrays.toString(failure.getStackTrace()));
        }
    }

    /** Returns an edit. Its parts are made now, so that the fault meets the swap itself. */
    Runnable edit(String settings) {
        PoolConfig config = config(settings);
        Parts parts = partsFor(config);
        return () -> {
            if (attempt(() -> pool.rewire(config, parts))
                    && !pool.config().queue().equals(config.queue())) {
                violations.add("the edit returned, and is not in force");
            }
        };
    }

    Entry send(Form form, Supplier<PoolView> view) {
        return send(form, view, form == Form.PARENT ? () -> attempt(send(Form.FUTURE, view)::join) : () -> {});
    }

    private Entry send(Form form, Supplier<PoolView> view, Runnable body) {
        Entry entry = new Entry(ledger.size(), form, body);
        ledger.add(entry);
        attempt(() -> entry.handTo(view.get()));
        return entry;
    }

    Entry sendWithKey(Form form, PoolView view, int key) {
        AtomicInteger running = runningByKey.computeIfAbsent(key, unused -> new AtomicInteger());
        return send(form, () -> view.withKey(new Foreign.Key(key)), () -> {
            if (running.incrementAndGet() > 1) {
                violations.add("two tasks of one key ran at once");
            }
            Thread.yield();
            running.decrementAndGet();
        });
    }

    void takeBack(Supplier<List<Runnable>> stop) {
        insist(() -> {
            List<Runnable> handedBack = stop.get();
            ledger.forEach(entry -> entry.noteIfAmong(handedBack));
        });
    }

    /** Submits nothing while it waits, since one more task would wake a worker and hide a lost wake-up. */
    void awaitSettled() {
        if (toRepeat.isEmpty()) {
            awaitNone(
                    "hanging",
                    () -> ledger.stream().filter(entry -> !entry.isSettled()).toList());
        }
    }

    void audit() throws InterruptedException {
        Faults.disarm();
        toRepeat.forEach(Runnable::run);
        toRepeat.clear();
        releaseThreads();
        awaitSettled();
        ledger.stream().filter(Entry::isPeriodic).forEach(Entry::cancel);
        awaitNone("still counted", this::leftovers);
        if (!pool.isShutdown()) {
            assertWorksAtFullStrength();
        }
        for (ThreadPool ending : List.of(lease, pool)) {
            ending.shutdown();
            awaitTerminated(ending);
        }
        assertThat(ledger)
                .filteredOn(entry -> !entry.isBalanced())
                .as("out of balance")
                .isEmpty();
        assertThat(violations).isEmpty();
    }

    private List<?> leftovers() {
        PoolStats stats = pool.stats();
        PoolActivity activity = pool.activity();
        List<Object> left = new ArrayList<>(activity.owners());
        activity.consumers().stream().filter(counts -> counts.pending() != 0).forEach(left::add);
        long alive = activity.workers().stream().filter(Thread::isAlive).count();
        if (stats.queueSize() != 0
                || stats.activeCount() != 0
                || stats.timerCount() != 0
                || stats.poolSize() != alive) {
            left.add("%d waiting, %d active, %d timers, %d workers of which %d live"
                    .formatted(stats.queueSize(), stats.activeCount(), stats.timerCount(), stats.poolSize(), alive));
        }
        return left;
    }

    /** No key, thread or place has stayed taken, and the timers work. */
    private void assertWorksAtFullStrength() {
        PoolView tenant = pool.withOwner("tenant");
        for (int key : runningByKey.keySet()) {
            // A worker may still be pausing after the fault, and a pool that stores nothing refuses meanwhile.
            PoolView keyed = tenant.withKey(new Foreign.Key(key));
            awaitNone("refused", () -> attempt(() -> resultOf(keyed.submit(() -> {}))) ? List.of() : List.of(key));
            awaitNone("still counted", this::leftovers);
        }
        resultOf(pool.schedule(() -> {}, 50, MICROSECONDS));
        awaitNone("still counted", this::leftovers);
        IntStream.range(0, pool.config().core()).forEach(i -> occupy());
        long rejected = pool.stats().rejectedCount();
        IntStream.range(0, Math.min(pool.stats().queueCapacity(), 8)).forEach(i -> tenant.execute(() -> {}));
        assertThat(pool.stats().rejectedCount()).as("rejections").isEqualTo(rejected);
        releaseThreads();
    }

    /** Polls much faster than {@code eventually}, since there are thousands of trials. */
    private static void awaitNone(String what, Supplier<List<?>> items) {
        long end = System.nanoTime() + PATIENCE.toNanos();
        for (List<?> left = items.get(); !left.isEmpty(); left = items.get()) {
            if (System.nanoTime() - end > 0) {
                throw new AssertionError(what + ": " + left);
            }
            LockSupport.parkNanos(20_000);
        }
    }

    @Override
    public void publish(LogRecord record) {
        Faults.call("Logger.log");
        note(record.getThrown());
    }

    @Override
    public void flush() {}

    /** Lets go of the threads of a trial that failed. */
    @Override
    public void close() {
        Faults.disarm();
        releaseThreads();
        if (pool != null && !pool.isTerminated()) {
            Caller.running(pool::shutdownNow);
        }
    }
}
