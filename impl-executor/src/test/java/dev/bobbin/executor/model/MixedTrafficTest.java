package dev.bobbin.executor.model;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.policy;
import static dev.bobbin.executor.support.Settings.queue;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.PoolTest;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Several threads use every feature at once while the settings change and leases and the pool end at a random moment.
 * No order of events is predicted: each task must simply be accounted for exactly once.
 */
class MixedTrafficTest extends PoolTest {
    private static final int CLIENTS = 3;
    private static final int TASKS_EACH = 400;

    private final Queue<Tracked> tasks = new ConcurrentLinkedQueue<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final Map<String, AtomicInteger> lastOfKey = new ConcurrentHashMap<>();
    /** The tasks, or their futures, that the pool handed back or said it dropped; once for each time. */
    private final Queue<Runnable> given = new ConcurrentLinkedQueue<>();

    private final class Tracked implements Runnable {
        final int number;
        final String key;
        final String context = Baggage.current();
        final AtomicInteger runs = new AtomicInteger();
        Future<?> future;
        boolean refused;
        boolean cancelledByUser;

        Tracked(int number, String key) {
            this.number = number;
            this.key = key;
        }

        @Override
        public void run() {
            runs.incrementAndGet();
            if (!context.equals(Baggage.current())) {
                violations.add(context + " ran as " + Baggage.current());
            }
            if (key != null) {
                AtomicInteger last = lastOfKey.computeIfAbsent(key, unused -> new AtomicInteger(-1));
                if (last.getAndSet(Integer.MAX_VALUE) >= number) {
                    violations.add(context + " ran out of its key's order");
                }
                last.set(number);
            }
            if (number % 50 == 0) {
                Thread.yield();
            }
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.bobbin.executor.model.ModelTest#seeds")
    void everyTaskRunsOnceOrIsVisiblyNotRun(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Parts carrying = Parts.none().withContext(List.of(new Baggage()));
        WiredPool pool = wire("core=1", carrying);
        pool.addListener(new PoolListener() {
            @Override
            public void onRejection(Runnable task, Outcome outcome) {
                if (outcome == Outcome.DROPPED) {
                    given.add(task);
                }
            }

            @Override
            public void onDrop(Runnable task) {
                given.add(task);
            }
        });
        List<Caller<Object>> clients = IntStream.range(0, CLIENTS)
                .mapToObj(client -> {
                    SplittableRandom own = random.split();
                    return Caller.running(() -> use(pool, carrying, "client " + client, own));
                })
                .toList();
        clients.get(0).result();
        if (random.nextBoolean()) {
            given.addAll(pool.shutdownNow());
        }
        pool.shutdown();
        clients.forEach(Caller::result);
        awaitTerminated(pool);
        audit();
        assertThat(pool.stats())
                .extracting(PoolStats::queueSize, PoolStats::timerCount, PoolStats::poolSize)
                .containsOnly(0);
        assertThat(pool.activity().consumers()).allMatch(counts -> counts.pending() == 0);
    }

    private void use(WiredPool pool, Parts carrying, String client, SplittableRandom random) {
        Lease lease = pool.lease(client);
        for (int number = 0; number < TASKS_EACH; number++) {
            Baggage.carry(client + " task " + number);
            Tracked task = new Tracked(number, random.nextInt(3) == 0 ? client + random.nextInt(2) : null);
            tasks.add(task);
            handOver(task, random.nextBoolean() ? lease : pool, random);
            switch (random.nextInt(60)) {
                case 0, 1, 2, 3 ->
                    task.cancelledByUser = task.future != null && task.future.cancel(random.nextBoolean());
                case 4, 5 -> {
                    Runnable handle = task.future == null ? task : (Runnable) task.future;
                    if (pool.remove(handle)) {
                        given.add(handle);
                    }
                }
                case 6, 7 -> edit(pool, carrying, random);
                case 8 -> {
                    given.addAll(lease.shutdownNow());
                    awaitTerminated(lease);
                    lease = pool.lease(client);
                }
                case 9 -> pool.purge();
                default -> {}
            }
        }
        drain(lease);
    }

    private static void handOver(Tracked task, ThreadPool pool, SplittableRandom random) {
        int priority = random.nextInt(3);
        ExecutorService view = task.key == null
                ? pool.withPriority(priority)
                : pool.withKey(task.key).withPriority(priority);
        try {
            if (task.key == null && random.nextInt(8) == 0) {
                task.future = pool.schedule(task, random.nextInt(300), MICROSECONDS);
            } else if (random.nextBoolean()) {
                task.future = view.submit(task);
            } else {
                view.execute(task);
            }
        } catch (RejectedExecutionException e) {
            task.refused = true;
        }
    }

    private static void edit(WiredPool pool, Parts carrying, SplittableRandom random) {
        String queue = pick(random, "linked", "array", "priority", "fair", "synchronous");
        PoolConfig config = config("queue=" + queue
                + (queue.equals("synchronous") ? "" : " queue.capacity=" + pick(random, "1", "4", "50"))
                + pick(random, " core=0 max=1", " core=1 max=3", " core=3", " core=0 max=4 growth=eager")
                + " keepAlive=" + pick(random, "0ms", "1h")
                + " policy=" + pick(random, "abort", "caller-runs", "discard", "discard-oldest", "block")
                + pick(random, "", "", " queueTimeout=PT0.0002S", " runTimeout=PT0.0002S", " factory.prefix=other"));
        pool.rewire(config, carrying.withQueue(queue(config)).withPolicy(policy(config)));
    }

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void audit() {
        IdentityHashMap<Object, Integer> timesGiven = new IdentityHashMap<>();
        given.forEach(handle -> timesGiven.merge(handle, 1, Integer::sum));
        for (Tracked task : tasks) {
            int notRun = timesGiven.getOrDefault(task.future == null ? task : task.future, 0) + (task.refused ? 1 : 0);
            int endings = task.runs.get() + notRun;
            if (endings > 1 || (endings == 0 && !task.cancelledByUser)) {
                violations.add(task.context + " ran " + task.runs + " times and was given up " + notRun + " times");
            }
            if (task.future != null && notRun == 0 && !task.future.isDone()) {
                violations.add(task.context + " left its future hanging");
            }
        }
        assertThat(violations).isEmpty();
    }
}
