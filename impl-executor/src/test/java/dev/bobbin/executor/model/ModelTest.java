package dev.bobbin.executor.model;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolStats;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.model.ReferencePool.Entry;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Waits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded random sequences of operations on a real pool and on {@link ReferencePool}. After each one, both must show the
 * same tasks running and waiting, and the same counts.
 */
class ModelTest extends PoolTest {
    private static final int STEPS = 80;

    private final List<String> history = new ArrayList<>();
    private final List<Entry> submitted = new ArrayList<>();
    private final Map<Entry, Future<?>> futures = new HashMap<>();
    private final Set<Entry> mustRun = new HashSet<>();
    private Random random;
    private boolean withFeatures;
    private ManagedPool pool;
    private ReferencePool model;

    /** Stays on a worker until it is released, and passes straight through on the submitter. */
    private static final class Step extends Job {
        private final Thread submitter = Thread.currentThread();
        private volatile String context;

        Step(int number) {
            super("task " + number);
        }

        @Override
        public void run() {
            context = Baggage.current();
            if (Thread.currentThread().equals(submitter)) {
                release();
            }
            super.run();
        }
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("test.seeds", 40));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void admissionPoliciesAndEditsFollowTheModel(long seed) {
        play(seed, Parts.none());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void keysPrioritiesContextAndDeadlinesTogetherFollowTheModel(long seed) {
        withFeatures = true;
        play(seed, Parts.none().withContext(List.of(new Baggage())));
        assertThat(mustRun).allMatch(entry -> step(entry).context.equals(entry.task.toString()), "had its context");
    }

    private void play(long seed, Parts parts) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        pool = open(randomSettings(), parts);
        model = new ReferencePool(pool.config());
        try {
            for (int i = 0; i < STEPS; i++) {
                randomOperation();
                settle();
            }
            end();
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError("after\n" + String.join("\n", history), failure);
        }
    }

    private String randomSettings() {
        int core = random.nextInt(3);
        int max = Math.max(1, core + random.nextInt(3));
        String queue = pick(List.of("linked", "array", "priority", "fair", "synchronous"));
        String settings = "keepAlive=1h queue=" + queue
                + (queue.equals("synchronous") ? "" : " queue.capacity=" + (1 + random.nextInt(6)))
                + (withFeatures
                        ? " prestart=true core=" + max + " policy=" + pick(List.of("abort", "discard"))
                                + pick(List.of("", " queueTimeout=1h", " runTimeout=1h", " timing=all"))
                        : " core=" + core + " max=" + max + " growth=" + pick(List.of("eager", "queue-first"))
                                + " policy=" + pick(List.of("abort", "caller-runs", "discard", "discard-oldest")));
        history.add(settings);
        return settings;
    }

    private void randomOperation() {
        int dice = random.nextInt(20);
        if (dice < 11) {
            submit();
        } else if (dice < 16 && !model.running.isEmpty()) {
            finish(pick(model.running));
        } else if (dice == 16 && !model.waiting.isEmpty()) {
            withdraw(pick(model.waiting));
        } else {
            PoolConfig next = config(randomSettings());
            pool.reconfigure(next);
            model.reconfigure(next);
        }
    }

    private void submit() {
        if (model.config.policy().equals("discard-oldest")
                && model.waiting.stream().anyMatch(entry -> entry.spilled)) {
            return; // The contract does not say which part of an excess backlog can be a victim.
        }
        Object key = withFeatures && random.nextBoolean() ? random.nextInt(3) : null;
        Entry entry = new Entry(new Step(submitted.size()), random.nextInt(3), key);
        boolean asFuture = random.nextBoolean();
        history.add((asFuture ? "submit " : "execute ") + entry);
        submitted.add(entry);
        Baggage.carry(entry.task.toString());
        long rejections = pool.stats().rejectedCount();
        Throwable thrown = catchThrowable(() -> {
            if (asFuture) {
                futures.put(entry, viewFor(entry).submit(entry.task));
            } else {
                viewFor(entry).execute(entry.task);
            }
        });
        Outcome outcome =
                model.submit(entry, pool.stats().rejectedCount() == rejections).orElse(Outcome.QUEUED);
        if (outcome == Outcome.REFUSED) {
            assertThat(thrown).isInstanceOf(RejectedExecutionException.class);
        } else {
            assertThat(thrown).isNull();
        }
        if (outcome == Outcome.RAN) {
            mustRun.add(entry);
        }
    }

    private ExecutorService viewFor(Entry entry) {
        if (entry.key != null) {
            return pool.withKey(entry.key).withPriority(entry.priority);
        }
        return entry.priority == 0 ? pool : pool.withPriority(entry.priority);
    }

    private void finish(Entry entry) {
        history.add("finish " + entry);
        step(entry).finish();
        model.finish(entry);
    }

    private void withdraw(Entry entry) {
        history.add("withdraw " + entry);
        if (futures.containsKey(entry)) {
            assertThat(futures.get(entry).cancel(false)).isTrue();
            pool.purge();
        } else {
            assertThat(pool.remove(entry.task)).isTrue();
        }
        model.waiting.remove(entry);
    }

    private void end() {
        history.add("shutdown");
        pool.shutdown();
        model.shutdown = true;
        boolean abruptly = random.nextBoolean();
        while (!abruptly && !model.running.isEmpty()) {
            finish(pick(model.running));
            followStarts();
        }
        List<Runnable> unstarted = pool.shutdownNow();
        awaitTerminated(pool);
        assertThat(unstarted).containsExactlyInAnyOrderElementsOf(handles(model.waiting));
        assertThat(submitted).allMatch(entry -> step(entry).runs() == (mustRun.contains(entry) ? 1 : 0), "ran as owed");
        futures.forEach((entry, future) -> {
            assertThat(future.isDone()).as("%s is done", entry).isEqualTo(!model.waiting.contains(entry));
            assertThat(future.isCancelled())
                    .as("%s is cancelled", entry)
                    .isEqualTo(future.isDone() && !mustRun.contains(entry));
        });
    }

    /** Lets the model start whichever of its candidates the pool starts. */
    private void followStarts() {
        while (!model.mayStart(submitted).isEmpty()) {
            List<Entry> candidates = model.mayStart(submitted);
            eventually(() -> assertThat(candidates).anyMatch(ModelTest::hasStarted, "has started"));
            model.start(candidates.stream()
                    .filter(ModelTest::hasStarted)
                    .findFirst()
                    .orElseThrow());
        }
        mustRun.addAll(model.running);
    }

    private void settle() {
        followStarts();
        model.running.forEach(entry -> step(entry).awaitStarted());
        eventually(() -> {
            assertThat(pool.stats())
                    .as("workers, running, waiting, completed, evicted")
                    .extracting(
                            PoolStats::poolSize,
                            PoolStats::activeCount,
                            PoolStats::queueSize,
                            PoolStats::completedCount,
                            PoolStats::evictedCount)
                    .containsExactly(model.workers, model.running.size(), model.waiting.size(), model.completed, (long)
                            model.evicted.size());
            assertThat(pool.activity().workers()).allMatch(Waits::isParked);
        });
        assertThat(pool.waitingTasks()).containsExactlyInAnyOrderElementsOf(handles(model.waiting));
        for (Outcome outcome : Outcome.values()) {
            assertThat(pool.stats().rejectedCount(outcome))
                    .as("%s", outcome)
                    .isEqualTo(model.rejections.getOrDefault(outcome, 0L));
        }
    }

    private List<Runnable> handles(List<Entry> entries) {
        return entries.stream()
                .map(entry -> futures.containsKey(entry) ? (Runnable) futures.get(entry) : entry.task)
                .toList();
    }

    private static boolean hasStarted(Entry entry) {
        return step(entry).runs() > 0;
    }

    private static Step step(Entry entry) {
        return (Step) entry.task;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
