package dev.bobbin.testkit;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.Rejection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** A rejection without a pool behind it. It records what a policy does, and never waits. */
public final class TestRejection implements Rejection {
    private final Runnable task = TestTasks.named("rejected");
    private final List<String> calls = new CopyOnWriteArrayList<>();
    private final List<Outcome> outcomes = new CopyOnWriteArrayList<>();
    private final int priority;
    private final boolean roomIsFound;

    /** Makes a rejection for which evicting and waiting both succeed, or both fail. */
    public TestRejection(int priority, boolean roomIsFound) {
        this.priority = priority;
        this.roomIsFound = roomIsFound;
    }

    /** Returns the actions so far, such as {@code runHere}, {@code evictAndQueue} or {@code awaitRoom(PT30S)}. */
    public List<String> calls() {
        return List.copyOf(calls);
    }

    /** What each action answered; taking the task counts as forwarding it. */
    List<Outcome> outcomes() {
        return List.copyOf(outcomes);
    }

    @Override
    public String poolName() {
        return "test";
    }

    @Override
    public Object userObject() {
        return task;
    }

    @Override
    public int priority() {
        return priority;
    }

    @Override
    public String owner() {
        return "";
    }

    @Override
    public @Nullable Object key() {
        return null;
    }

    @Override
    public Runnable task() {
        answer("task", Outcome.FORWARDED);
        return task;
    }

    @Override
    public Outcome runHere() {
        return answer("runHere", Outcome.RAN);
    }

    @Override
    public Outcome evictAndQueue() {
        return answer("evictAndQueue", roomIsFound ? Outcome.QUEUED : Outcome.DROPPED);
    }

    @Override
    public Outcome awaitRoom(Duration timeout) {
        return answer("awaitRoom(" + timeout + ")", roomIsFound ? Outcome.QUEUED : Outcome.REFUSED);
    }

    private Outcome answer(String call, Outcome outcome) {
        calls.add(call);
        outcomes.add(outcome);
        return outcome;
    }
}
