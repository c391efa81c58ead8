package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Settings.change;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.resultOf;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolListener;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.WiredPool;
import dev.bobbin.executor.support.Events;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.Planned;
import dev.bobbin.executor.support.PoolTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The hooks before a task, after it, on rejection and on termination. */
class ListenerTest extends PoolTest {
    @Test
    void hooksSurroundTheTaskOnItsWorker() {
        ManagedPool pool = open("core=1");
        List<String> calls = new CopyOnWriteArrayList<>();
        Consumer<String> note =
                call -> calls.add(call + " " + Thread.currentThread().getName());
        pool.addListener(new PoolListener() {
            @Override
            public void beforeTask(Thread worker, Runnable task) {
                note.accept("before " + worker.getName());
            }

            @Override
            public void afterTask(Runnable task, Throwable failure) {
                note.accept("after " + failure);
            }
        });
        pool.execute(() -> note.accept("run"));
        drain(pool);
        assertThat(calls).containsExactly("before tested-1 tested-1", "run tested-1", "after null tested-1");
    }

    @Test
    void hooksSeeTheObjectGivenOrTheFutureReturned() {
        WiredPool pool = wire("core=1", Parts.none());
        Events events = Events.of(pool);
        List<Runnable> tasks = new ArrayList<>();
        for (ExecutorService view : List.of(pool, pool.withPriority(1), pool.withKey(1), pool.lease("consumer"))) {
            tasks.addAll(executeMany(view, 1, this::quick));
            tasks.add((Runnable) view.submit(NOTHING));
        }
        tasks.add((Runnable) pool.schedule(NOTHING, 1, MILLISECONDS));
        drain(pool);
        assertThat(events.started).containsExactlyInAnyOrderElementsOf(tasks).isEqualTo(events.finished);
    }

    @Test
    void aFailureThatNobodyReadsIsCountedAndGivenToListenersWithItsCause() {
        ManagedPool pool = open("core=1");
        Events events = Events.of(pool);
        List<Planned> failures = List.of(new Planned(), new Planned(), new Planned(), new Planned());
        pool.execute(failures.get(0).asRunnable());
        pool.submit(failures.get(1).asCallable());
        pool.withKey(1).submit(failures.get(2).asRunnable());
        pool.schedule(failures.get(3).asCallable(), 1, MILLISECONDS);
        drain(pool);
        assertThat(events.failures).containsExactlyInAnyOrderElementsOf(failures);
        assertThat(pool.stats().failedCount()).isEqualTo(4);
    }

    @Test
    void aFutureIsDoneByTheTimeOfItsAfterHook() {
        ManagedPool pool = open("core=1");
        CompletableFuture<Boolean> done = new CompletableFuture<>();
        pool.addListener(new PoolListener() {
            @Override
            public void afterTask(Runnable task, Throwable failure) {
                done.complete(((Future<?>) task).isDone());
            }
        });
        pool.submit(NOTHING);
        assertThat(resultOf(done)).isTrue();
    }

    @Test
    void aListenerNeverBlocksOnAPeriodicTasksFuture() {
        ManagedPool pool = open("core=1");
        Events events = Events.of(pool);
        pool.scheduleAtFixedRate(NOTHING, 0, 1, MILLISECONDS);
        eventually(() -> assertThat(events.finished.size()).isGreaterThan(3));
        assertThat(events.failures).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"abort,REFUSED", "caller-runs,RAN", "discard,DROPPED", "discard-oldest,QUEUED"})
    void aRejectionIsToldAndCountedWithItsOutcome(String policy, Outcome outcome) {
        ManagedPool pool = open("core=1 queue.capacity=1 policy=" + policy);
        Events events = Events.of(pool);
        occupy(pool);
        pool.execute(NOTHING);
        Job newcomer = quick();
        mayBeRejected(() -> pool.execute(newcomer));
        assertThat(events.rejections).containsExactly(Map.entry(newcomer, outcome));
        assertThat(pool.stats().rejectedCount(outcome)).isOne();
        assertThat(pool.stats().rejectedCount()).isOne();
        assertThat(events.dropped).isEqualTo(outcome == Outcome.QUEUED ? List.of(NOTHING) : List.of());
        assertThat(pool.stats().evictedCount()).isEqualTo(events.dropped.size());
    }

    @Test
    void aHookThatThrowsIsReportedAndChangesNothing() {
        ManagedPool pool = open("core=1 queue.capacity=1 policy=discard-oldest");
        pool.addListener(new PoolListener() {
            @Override
            public void beforeTask(Thread worker, Runnable task) {
                throw new Planned();
            }

            @Override
            public void afterTask(Runnable task, Throwable failure) {
                throw new Planned();
            }

            @Override
            public void onRejection(Runnable task, Outcome outcome) {
                throw new Planned();
            }

            @Override
            public void onDrop(Runnable task) {
                throw new Planned();
            }

            @Override
            public void onTermination() {
                throw new Planned();
            }
        });
        Events next = Events.of(pool);
        Job first = occupy(pool);
        pool.execute(NOTHING);
        Future<Thread> second = pool.submit(Thread::currentThread);
        first.release();
        drain(pool);
        assertThat(resultOf(second)).isSameAs(first.thread());
        assertThat(next.finished).hasSize(2);
        assertThat(pool.stats().failedCount()).isZero();
        assertThat(reports.failures()).hasSize(7);
    }

    @Test
    void aListenerIsAddedOnceStaysThroughEditsAndCanBeRemoved() {
        ManagedPool pool = open("core=1");
        Events events = Events.of(pool);
        pool.addListener(events);
        change(pool, "queue=array factory.prefix=other");
        pool.execute(NOTHING);
        eventually(() -> assertThat(events.finished).containsExactly(NOTHING));
        pool.removeListener(events);
        pool.execute(quick());
        drain(pool);
        assertThat(events.started).containsExactly(NOTHING);
        assertThatNullPointerException().isThrownBy(() -> pool.addListener(null));
    }

    @Test
    void terminationWaitsForItsHook() throws InterruptedException {
        ManagedPool pool = open("core=1");
        Job hook = held();
        pool.addListener(new PoolListener() {
            @Override
            public void onTermination() {
                hook.run();
            }
        });
        Job last = occupy(pool);
        pool.shutdown();
        last.release();
        hook.awaitStarted();
        assertThat(pool.awaitTermination(0, SECONDS)).isFalse();
        hook.release();
        drain(pool);
        assertThat(hook.runs()).isOne();
    }
}
