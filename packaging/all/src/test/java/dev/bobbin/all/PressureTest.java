package dev.bobbin.all;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.core.task.support.TaskExecutorAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Whatever a full, slow or stopping pool does with a library's task, the library's user hears of it. */
@Timeout(60)
class PressureTest {
    private static final Callable<String> WORK = () -> "ran";

    /** Each hands {@link #WORK} over as the library does, and returns what its user waits on. */
    enum Client {
        GUAVA_FUTURE,
        GUAVA_SEQUENTIAL,
        REACTOR_SUBSCRIBE_ON,
        REACTOR_PUBLISH_ON,
        REACTOR_ON_A_SERVICE,
        SPRING_ASYNC,
        SPRING_DECORATED;

        Future<String> send(ManagedPool pool) {
            TaskExecutorAdapter spring = new TaskExecutorAdapter(pool);
            return switch (this) {
                case GUAVA_FUTURE -> MoreExecutors.listeningDecorator(pool).submit(WORK);
                case GUAVA_SEQUENTIAL ->
                    CompletableFuture.supplyAsync(() -> "ran", MoreExecutors.newSequentialExecutor(pool));
                case REACTOR_SUBSCRIBE_ON ->
                    Mono.fromCallable(WORK)
                            .subscribeOn(Schedulers.fromExecutor(pool))
                            .toFuture();
                case REACTOR_PUBLISH_ON ->
                    Flux.just("a", "ran")
                            .hide()
                            .publishOn(Schedulers.fromExecutor(pool, true))
                            .last()
                            .toFuture();
                case REACTOR_ON_A_SERVICE ->
                    Mono.fromCallable(WORK)
                            .subscribeOn(Schedulers.fromExecutorService(pool))
                            .toFuture();
                case SPRING_ASYNC -> spring.submitCompletable(WORK);
                case SPRING_DECORATED -> {
                    spring.setTaskDecorator(task -> () -> task.run());
                    yield spring.submit(WORK);
                }
            };
        }
    }

    private final CountDownLatch released = new CountDownLatch(1);
    private ManagedPool pool;

    /** Opens a pool whose one thread is taken. */
    private void busy(Map<String, ?> settings) {
        pool = Pools.create(
                PoolConfig.parse(Map.of("name", "pressed", "core", 1)).with(settings));
        CountDownLatch started = new CountDownLatch(1);
        pool.submit(() -> {
            started.countDown();
            released.await();
            return null;
        });
        Uninterruptibles.awaitUninterruptibly(started);
    }

    @AfterEach
    void stop() {
        released.countDown();
        pool.close();
    }

    private String outcomeOf(Supplier<Future<String>> waiter) throws InterruptedException, TimeoutException {
        try {
            return waiter.get().get(Long.getLong("test.patience", 30), SECONDS);
        } catch (CancellationException e) {
            return "cancelled";
        } catch (RejectedExecutionException | ExecutionException e) {
            assertThat(e).hasStackTraceContaining("pressed");
            return "refused";
        }
    }

    /** Returns once a task that was submitted after the client's has waited too long. */
    private void outwait() {
        Future<?> marker = pool.submit(WORK);
        assertThatThrownBy(marker::get).isInstanceOf(CancellationException.class);
    }

    @ParameterizedTest
    @EnumSource
    void aRefusalReachesTheUser(Client client) throws Exception {
        busy(Map.of("queue", "synchronous"));
        assertThat(outcomeOf(() -> client.send(pool))).isEqualTo("refused");
    }

    @ParameterizedTest
    @EnumSource
    void underBackPressureEverythingRuns(Client client) throws Exception {
        for (String policy : List.of("caller-runs", "block")) {
            pool = Pools.create(PoolConfig.parse(Map.of("core", 2, "queue.capacity", 1, "policy", policy)));
            List<Future<String>> all =
                    Stream.generate(() -> client.send(pool)).limit(300).toList();
            for (Future<String> future : all) {
                assertThat(outcomeOf(() -> future)).isEqualTo("ran");
            }
            pool.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatOutwaitsQueueTimeoutRunsOrItsUserIsTold(Client client) throws Exception {
        busy(Map.of());
        pool.reconfigure(pool.config().with(Map.of("queueTimeout", "100ms")));
        Future<String> future = client.send(pool);
        mayBeShed(this::outwait);
        released.countDown();
        assertThat(outcomeOf(() -> future)).isEqualTo(client == Client.GUAVA_FUTURE ? "cancelled" : "ran");
    }

    private static void mayBeShed(Runnable submission) {
        try {
            submission.run();
        } catch (RejectedExecutionException overdueAlready) {
            assertThat(overdueAlready).hasMessageContaining("queueTimeout");
        }
    }

    @Test
    void aSequentialExecutorGoesOnAfterItsDrainLoopWaitedTooLong() throws Exception {
        busy(Map.of());
        pool.reconfigure(pool.config().with(Map.of("queueTimeout", "100ms")));
        Executor sequential = MoreExecutors.newSequentialExecutor(pool);
        sequential.execute(() -> {});
        mayBeShed(this::outwait);
        pool.reconfigure(pool.config().with(Map.of("queueTimeout", "none")));
        released.countDown();
        assertThat(outcomeOf(() -> CompletableFuture.supplyAsync(() -> "ran", sequential)))
                .isEqualTo("ran");
    }

    @ParameterizedTest
    @EnumSource
    void aShutdownRunsWhatWaitsAndRefusesTheRest(Client client) throws Exception {
        busy(Map.of());
        Future<String> future = client.send(pool);
        pool.shutdown();
        assertThat(outcomeOf(() -> client.send(pool))).isEqualTo("refused");
        released.countDown();
        assertThat(outcomeOf(() -> future)).isEqualTo("ran");
    }

    @ParameterizedTest
    @CsvSource({"GUAVA_FUTURE,cancelled", "SPRING_ASYNC,ran"})
    void aForcedStopTellsTheUsersWhoCanBeReached(Client client, String outcome) throws Exception {
        busy(Map.of());
        Future<String> future = client.send(pool);
        pool.abort();
        assertThat(outcomeOf(() -> future)).isEqualTo(outcome);
    }
}
