package dev.bobbin.itests.engine.faults;

import static dev.bobbin.executor.support.Waits.advance;
import static dev.bobbin.executor.support.Waits.letPass;
import static dev.bobbin.itests.engine.faults.Entry.Form.COMPLETABLE;
import static dev.bobbin.itests.engine.faults.Entry.Form.FAR_TIMER;
import static dev.bobbin.itests.engine.faults.Entry.Form.FUTURE;
import static dev.bobbin.itests.engine.faults.Entry.Form.OWN_FUTURE;
import static dev.bobbin.itests.engine.faults.Entry.Form.PARENT;
import static dev.bobbin.itests.engine.faults.Entry.Form.PERIODIC;
import static dev.bobbin.itests.engine.faults.Entry.Form.PLAIN;
import static dev.bobbin.itests.engine.faults.Entry.Form.STAGE;
import static dev.bobbin.itests.engine.faults.Entry.Form.THROWING;
import static dev.bobbin.itests.engine.faults.Entry.Form.TIMER;

import dev.bobbin.itests.engine.faults.Entry.Form;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What happens to a pool while a fault is loose. */
enum Story {
    FIRST_TASKS,
    HAND_OFF,
    LINKED_BACKLOG,
    ARRAY_BACKLOG,
    PRIORITY_BACKLOG,
    FAIR_BACKLOG,
    STEALING_BACKLOG,
    LIMITS,
    CANCELS,
    ABORT_POLICY,
    CALLER_RUNS_POLICY,
    DISCARD_OLDEST_POLICY,
    BLOCK_POLICY,
    SWAP_TO_PRIORITY,
    SWAP_TO_FAIR,
    SWAP_TO_A_SMALLER_ARRAY,
    TIMERS,
    QUEUE_TIMEOUT,
    SELF_WAIT,
    SHUTDOWN,
    SHUTDOWN_NOW,
    ABORT,
    EVICTION;

    private static final String LIMIT = " owner.tenant.maxThreads=1 owner.tenant.maxQueued=8";
    private static final Form[] TOLD = {FUTURE, OWN_FUTURE, COMPLETABLE, STAGE};

    void tell(Trial trial) {
        switch (this) {
            case FIRST_TASKS -> submit(trial, "core=2");
            case HAND_OFF -> submit(trial, "core=0 max=3 queue=synchronous keepAlive=1ms");
            case LINKED_BACKLOG -> backlog(trial, "linked");
            case ARRAY_BACKLOG -> backlog(trial, "array");
            case PRIORITY_BACKLOG -> backlog(trial, "priority");
            case FAIR_BACKLOG -> backlog(trial, "fair");
            case STEALING_BACKLOG -> backlog(trial, "stealing");
            case LIMITS -> submit(trial, "core=3 prestart=true" + LIMIT);
            case CANCELS -> cancel(trial);
            case ABORT_POLICY -> overfill(trial, "abort");
            case CALLER_RUNS_POLICY -> overfill(trial, "caller-runs");
            case DISCARD_OLDEST_POLICY -> overfill(trial, "discard-oldest");
            case BLOCK_POLICY -> submit(trial, "core=1 queue.capacity=1 policy=block policy.timeout=1h");
            case SWAP_TO_PRIORITY -> swap(trial, "core=1", "core=2 queue=priority");
            case SWAP_TO_FAIR -> swap(trial, "core=1 queue=priority", "core=1 queue=fair" + LIMIT);
            case SWAP_TO_A_SMALLER_ARRAY ->
                swap(trial, "core=1 queue=fair" + LIMIT, "core=1 queue=array queue.capacity=2");
            case TIMERS -> schedule(trial);
            case QUEUE_TIMEOUT -> expire(trial);
            case SELF_WAIT -> {
                trial.begin("core=1", 0);
                trial.send(PARENT, () -> trial.pool);
                trial.send(PARENT, () -> trial.lease);
            }
            default -> stop(trial);
        }
        trial.releaseThreads();
        trial.awaitSettled();
    }

    /** Sends a task of each form along each route. */
    private static List<Entry> sendEverywhere(Trial trial, Form... forms) {
        List<Entry> sent = new ArrayList<>();
        for (Form form : forms) {
            int turn = sent.size() / 3;
            sent.add(trial.send(form, () -> trial.pool));
            sent.add(trial.send(form, () -> trial.lease.withOwner("tenant").withPriority(turn % 3)));
            sent.add(trial.sendWithKey(form, trial.lease, turn % 2));
        }
        return sent;
    }

    private static void submit(Trial trial, String settings) {
        trial.begin(settings, 0);
        sendEverywhere(trial, PLAIN, THROWING);
        sendEverywhere(trial, TOLD);
    }

    /** Long enough for each queue to grow. */
    private static void backlog(Trial trial, String queue) {
        trial.begin("core=1 queue=" + queue, 1);
        IntStream.range(0, 70).forEach(i -> trial.send(PLAIN, () -> trial.pool));
        sendEverywhere(trial, TOLD);
    }

    private static void cancel(Trial trial) {
        trial.begin("core=1 queue.capacity=8" + LIMIT, 1);
        for (Entry entry : sendEverywhere(trial, FUTURE, OWN_FUTURE, COMPLETABLE)) {
            trial.attempt(entry::cancel);
        }
        trial.attempt(trial.pool::purge);
        for (Entry entry : sendEverywhere(trial, PLAIN)) {
            trial.takeBack(() -> trial.pool.remove(entry.handle()) ? List.of(entry.handle()) : List.of());
        }
        sendEverywhere(trial, FUTURE, COMPLETABLE);
        trial.attempt(() -> trial.pool.cancelWaiting("tenant"));
        trial.attempt(trial.pool::activity);
        trial.attempt(trial.pool::stats);
    }

    private static void overfill(Trial trial, String policy) {
        trial.begin("core=1 queue.capacity=3 policy=" + policy, 1);
        int key = 0;
        trial.sendWithKey(FUTURE, trial.lease, key);
        for (Form form : TOLD) {
            trial.send(form, () -> trial.pool);
            trial.send(form, () -> trial.lease);
            // A caller that waited for a busy key would wait for the thread that it is to release.
            trial.sendWithKey(form, trial.lease, policy.equals("caller-runs") ? ++key : key);
        }
    }

    private static void swap(Trial trial, String before, String after) {
        Runnable edit = trial.edit(after);
        trial.begin(before, 1);
        sendEverywhere(trial, PLAIN, FUTURE, OWN_FUTURE, PLAIN, TIMER, PLAIN, PLAIN);
        edit.run();
        sendEverywhere(trial, PLAIN);
    }

    private static void schedule(Trial trial) {
        trial.begin("core=2" + LIMIT, 0);
        sendEverywhere(trial, TIMER, PERIODIC);
        sendEverywhere(trial, FAR_TIMER).forEach(timer -> trial.insist(timer::cancel));
    }

    private static void expire(Trial trial) {
        trial.begin("core=1 queueTimeout=1h runTimeout=1h" + LIMIT, 1);
        sendEverywhere(trial, PLAIN);
        sendEverywhere(trial, TOLD);
        trial.attempt(() -> advance(Duration.ofHours(2)));
        letPass(Duration.ofMillis(1));
    }

    private void stop(Trial trial) {
        trial.begin("core=1" + LIMIT, 1);
        sendEverywhere(trial, TOLD);
        sendEverywhere(trial, PERIODIC, this == SHUTDOWN ? TIMER : FAR_TIMER);
        if (this != ABORT) {
            sendEverywhere(trial, PLAIN);
        }
        switch (this) {
            case SHUTDOWN -> trial.insist(trial.pool::shutdown);
            case ABORT -> trial.insist(trial.pool::abort);
            case EVICTION -> {
                trial.takeBack(() -> trial.lease.evict(Duration.ZERO));
                trial.insist(() -> trial.pool.cancelTimersDueAfter(Duration.ofDays(1)));
            }
            default -> {
                trial.takeBack(trial.lease::shutdownNow);
                trial.takeBack(trial.pool::shutdownNow);
            }
        }
    }
}
