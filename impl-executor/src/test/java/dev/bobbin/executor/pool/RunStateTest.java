package dev.bobbin.executor.pool;

import static dev.bobbin.executor.support.Waits.awaitTerminated;
import static dev.bobbin.executor.support.Waits.eventually;
import static dev.bobbin.executor.support.Waits.millisToRun;
import static dev.bobbin.executor.support.Waits.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import dev.bobbin.api.RunState;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.support.Job;
import dev.bobbin.executor.support.On;
import dev.bobbin.executor.support.PoolTest;
import dev.bobbin.executor.support.Store;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The five run states, {@code stop} and {@code close}. */
class RunStateTest extends PoolTest {
    @On.EveryStore
    void statesOnlyAdvance(Store store) {
        ManagedPool pool = open(store, "core=1");
        List<RunState> seen = new CopyOnWriteArrayList<>();
        pool.addListener(new PoolListener() {
            @Override
            public void onTermination() {
                seen.add(pool.runState());
            }
        });
        Job running = occupy(pool).outlastingInterrupts();
        seen.add(pool.runState());
        pool.shutdown();
        seen.add(pool.runState());
        pool.shutdownNow();
        pool.shutdown();
        seen.add(pool.runState());
        running.release();
        awaitTerminated(pool);
        pool.shutdownNow();
        pool.shutdown();
        seen.add(pool.runState());
        assertThat(seen).containsExactly(RunState.values());
    }

    @Test
    void stopReturnsAsSoonAsTheWorkIsDone() {
        ManagedPool pool = open("core=1");
        List<Job> jobs = executeMany(pool, 5, this::quick);
        assertThat(pool.stop(Duration.ofSeconds(Long.MAX_VALUE))).isEmpty();
        assertThat(pool.isTerminated()).isTrue();
        assertThat(jobs).allMatch(job -> job.runs() == 1);
    }

    @ParameterizedTest
    @ValueSource(longs = {-1, 0, 20})
    void stopInterruptsAfterTheGraceAndHandsBackTheRest(long millis) {
        ManagedPool pool = open("core=1");
        Job running = occupy(pool);
        Future<?> waiting = pool.submit(NOTHING);
        assertThat(millisToRun(
                        () -> assertThat(pool.stop(Duration.ofMillis(millis))).containsExactly((Runnable) waiting)))
                .isGreaterThanOrEqualTo(millis);
        running.awaitInterrupted();
        assertThat(waiting.isDone()).isFalse();
    }

    @Test
    void anInterruptCutsTheGraceShort() {
        ManagedPool pool = open("core=1");
        occupy(pool);
        pool.execute(NOTHING);
        Caller<List<Runnable>> stopper =
                Caller.calling(() -> pool.stop(Duration.ofDays(1))).awaitBlocked();
        assertThat(stopper.interrupt().result()).containsExactly(NOTHING);
        assertThat(stopper.endedInterrupted()).isTrue();
    }

    private List<ThreadPool> poolAndLease() {
        return List.of(open("core=1"), wire("core=1", Parts.none()).lease("consumer"));
    }

    @Test
    void closeWaitsForTheAcceptedTasks() {
        for (ThreadPool pool : poolAndLease()) {
            Job running = occupy(pool);
            Future<String> waiting = pool.submit(() -> "ran");
            Caller<Object> closer = Caller.running(pool::close).awaitBlocked();
            running.release();
            closer.result();
            assertThat(pool.runState()).isEqualTo(RunState.TERMINATED);
            assertThat(resultOf(waiting)).isEqualTo("ran");
            pool.close();
        }
    }

    @Test
    void anInterruptedCloseCancelsWhatWillNeverRunAndStillWaits() {
        for (ThreadPool pool : poolAndLease()) {
            Job running = occupy(pool).outlastingInterrupts();
            Future<?> waiting = pool.submit(NOTHING);
            Caller<Object> closer = Caller.running(pool::close).awaitBlocked().interrupt();
            running.awaitInterrupted();
            eventually(() -> assertThat(waiting.isCancelled()).isTrue());
            closer.awaitBlocked();
            running.release();
            closer.result();
            assertThat(closer.endedInterrupted()).isTrue();
            assertThat(pool.isTerminated()).isTrue();
        }
    }

    @Test
    void aViewSharesItsPoolsLifecycle() {
        ManagedPool pool = open("core=1");
        ExecutorService keyed = pool.withKey("key");
        pool.withPriority(1).shutdown();
        assertThat(List.of(pool, keyed)).allMatch(ExecutorService::isTerminated);
    }

    @Test
    void toStringNamesThePoolAndItsState() {
        ManagedPool pool = open("name=orders");
        assertThat(pool.toString()).contains("orders").containsIgnoringCase("running");
        pool.shutdown();
        assertThat(pool.toString()).containsIgnoringCase("terminated");
    }
}
