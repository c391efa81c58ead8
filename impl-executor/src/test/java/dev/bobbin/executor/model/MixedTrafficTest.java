package dev.bobbin.executor.model;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.policy;
import static dev.bobbin.executor.support.Settings.queue;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolView;
import dev.bobbin.executor.Lease;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.model.Tracked.Form;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Settings;
import java.time.Duration;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Several threads use every feature at once while the settings change and leases and the pool end at a random moment.
 * No order of events is predicted: each task must simply be accounted for exactly once, and keys and limits must hold.
 */
class MixedTrafficTest extends PoolTest {
    private static final int CLIENTS = 3;
    private static final int TASKS_EACH = 400;
    private static final List<Form> ONE_SHOT = List.copyOf(EnumSet.complementOf(EnumSet.of(Form.PERIODIC)));
    private static final String CAPPED = "capped";
    private static final String ALWAYS = " owner." + CAPPED + ".maxThreads=2";

    private final Parts carrying = Parts.none().withContext(List.of(new Baggage()));
    private final WiredPool pool = wire("core=1" + ALWAYS, carrying);
    private final Queue<Tracked> tasks = new ConcurrentLinkedQueue<>();
    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final Map<String, AtomicInteger> lastOfKey = new ConcurrentHashMap<>();
    private final Map<String, AtomicInteger> running = new ConcurrentHashMap<>();
    private final Queue<Runnable> handedBack = new ConcurrentLinkedQueue<>();
    private final Queue<Runnable> dropped = new ConcurrentLinkedQueue<>();
    private int droppedByAbort;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.bobbin.executor.model.ModelTest#seeds")
    void everyTaskRunsOnceOrIsVisiblyNotRun(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        pool.addListener(new PoolListener() {
            @Override
            public void onRejection(Runnable task, Outcome outcome) {
                if (outcome == Outcome.DROPPED) {
                    dropped.add(task);
                }
            }

            @Override
            public void onDrop(Runnable task) {
                dropped.add(task);
            }
        });
        List<Caller<Object>> clients = IntStream.range(0, CLIENTS)
                .mapToObj(client -> {
                    SplittableRandom own = random.split();
                    return Caller.running(() -> use("client " + client, own));
                })
                .toList();
        clients.get(0).result();
        switch (random.nextInt(3)) {
            case 0 -> handedBack.addAll(pool.shutdownNow());
            case 1 -> droppedByAbort = pool.abort().dropped();
            default -> pool.shutdown();
        }
        clients.forEach(Caller::result);
        awaitTerminated(pool);
        assertThat(violations).isEmpty();
        eventually(this::audit);
        assertThat(pool.stats())
                .extracting(PoolStats::queueSize, PoolStats::timerCount, PoolStats::poolSize)
                .containsOnly(0);
        assertThat(pool.activity().consumers()).allMatch(counts -> counts.pending() == 0);
        assertThat(pool.activity().owners()).isEmpty();
    }

    private void use(String client, SplittableRandom random) {
        Lease lease = pool.lease(client);
        for (int number = 0; number < TASKS_EACH; number++) {
            Baggage.carry(client + " task " + number);
            Tracked task = send(number, client, random.nextBoolean() ? lease : pool, random);
            switch (random.nextInt(80)) {
                case 0, 1, 2, 3, 4 -> task.cancel(random.nextBoolean());
                case 5, 6 -> {
                    if (pool.remove(task.handle)) {
                        handedBack.add(task.handle);
                    }
                }
                case 7, 8, 9 -> edit(random);
                case 10, 11 -> {
                    handedBack.addAll(random.nextBoolean() ? lease.shutdownNow() : lease.evict(Duration.ZERO));
                    awaitTerminated(lease);
                    lease = pool.lease(client);
                }
                case 12 -> pool.purge();
                case 13 -> pool.cancelWaiting(pick(random, "tenant", CAPPED, client));
                case 14 -> pool.interrupt(run -> run.owner().equals("tenant"));
                default -> {}
            }
        }
        drain(lease);
    }

    private Tracked send(int number, String client, PoolView through, SplittableRandom random) {
        String key = random.nextInt(3) == 0 ? client + random.nextInt(2) : null;
        String owner = pick(random, null, null, "tenant", CAPPED);
        Form form = random.nextInt(100) == 0 ? Form.PERIODIC : ONE_SHOT.get(random.nextInt(ONE_SHOT.size()));
        Tracked task = new Tracked(form, self -> check(self, number, key, owner));
        tasks.add(task);
        PoolView view = random.nextBoolean() ? through : through.withPriority(random.nextInt(3));
        view = key == null ? view : view.withKey(key);
        task.handTo(owner == null ? view : view.withOwner(owner), random.nextInt(300));
        return task;
    }

    private void check(Tracked task, int number, String key, String owner) {
        if (!task.context.equals(Baggage.current())) {
            violations.add(task + " ran as " + Baggage.current());
        }
        // A forced stop runs a stage out of turn, only so that its waiter hears.
        if (task.form == Form.STAGE && Thread.currentThread().isInterrupted()) {
            return;
        }
        boolean onWorker = !Thread.currentThread().getName().equals("caller");
        Runnable inKey = () -> {
            if (key != null && !task.isTimer()) {
                int last = lastOfKey
                        .computeIfAbsent(key, unused -> new AtomicInteger(-1))
                        .getAndSet(number);
                if (last >= number) {
                    violations.add(task + " ran after task " + last + " of its key");
                }
            }
            if (number % 20 == 0) {
                Thread.yield();
            }
        };
        within(CAPPED.equals(owner) && onWorker ? CAPPED : null, 2, () -> within(key, 1, inKey));
    }

    private void within(String lane, int limit, Runnable work) {
        AtomicInteger inside =
                lane == null ? new AtomicInteger() : running.computeIfAbsent(lane, unused -> new AtomicInteger());
        if (inside.incrementAndGet() > limit) {
            violations.add("more than " + limit + " of " + lane + " ran at once");
        }
        work.run();
        inside.decrementAndGet();
    }

    private void edit(SplittableRandom random) {
        String queue = pick(random, "linked", "array", "priority", "fair", "stealing", "synchronous");
        String virtual = Runtime.version().feature() >= 21 ? " factory=virtual" : "";
        PoolConfig config = config("queue=" + queue
                + (queue.equals("synchronous") ? "" : " queue.capacity=" + pick(random, "1", "4", "50"))
                + pick(
                        random,
                        " core=0 max=1",
                        " core=1 max=3",
                        " core=4",
                        " core=0 max=4 growth=eager",
                        " core=1 max=4 sizing=adaptive")
                + " keepAlive=" + pick(random, "0ms", "1h")
                + " policy="
                + pick(random, "abort", "caller-runs", "discard", "discard-oldest", "block policy.timeout=1h")
                + pick(random, "", "", " queueTimeout=200us")
                + pick(random, "", "", " runTimeout=200us", " timing=all")
                + pick(random, "", " factory.prefix=other", virtual)
                + pick(random, "", "", " owner.maxThreads=1", " owner.maxThreads=50%")
                + pick(random, "", "", " owner.maxQueued=2", " owner.tenant.maxQueued=1")
                + ALWAYS);
        Parts parts = carrying.withQueue(queue(config)).withPolicy(policy(config));
        pool.rewire(config, random.nextBoolean() ? parts : parts.withThreadFactory(Settings.factory(config)));
    }

    private static String pick(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private void audit() {
        Map<Runnable, Integer> givenUp = new HashMap<>();
        Stream.concat(handedBack.stream(), dropped.stream()).forEach(task -> givenUp.merge(task, 1, Integer::sum));
        Set<Runnable> returned = Set.copyOf(handedBack);
        Function<Tracked, Integer> times = task -> givenUp.getOrDefault(task.handle, 0);
        assertThat(tasks)
                .filteredOn(task -> task.endedTwice(times.apply(task)))
                .as("ended twice")
                .isEmpty();
        assertThat(tasks)
                .filteredOn(task -> task.vanished(times.apply(task)))
                .as("vanished")
                .hasSize(droppedByAbort);
        assertThat(tasks)
                .filteredOn(task -> task.leftItsWaiterHanging(returned.contains(task.handle)))
                .as("hanging")
                .isEmpty();
    }
}
