package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.OpenPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.spi.ContextPropagator;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.ExecutorServiceMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the class has beyond the JDK's, and where it departs from it. */
class BobbinThreadPoolExecutorTest extends Fixture {
    @Test
    void theManualsExampleRuns() throws Exception {
        BobbinThreadPoolExecutor executor =
                new BobbinThreadPoolExecutor(4, 16, 60, TimeUnit.SECONDS, new LinkedBlockingQueue<>(1000));
        executor.execute(job("order"));

        ManagedPool pool = executor.pool();
        pool.reconfigure(pool.config().with(Map.of("name", "orders", "queue.capacity", 5000)));

        assertThat(executor.getQueue().remainingCapacity()).isEqualTo(5000);
        executor.close();
        assertThat(ran).containsExactly("order");
    }

    @Test
    void aJdkQueueStaysEmptyAndCanBeCollected() throws Exception {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
        BobbinThreadPoolExecutor executor = busy(queue);

        executor.execute(job("a"));

        assertThat(queue).isEmpty();
        assertThat(executor.getQueue()).hasSize(1);
        WeakReference<Object> passed = new WeakReference<>(queue);
        queue = null;
        eventually(() -> {
            System.gc();
            return passed.refersTo(null);
        });
        assertThat(finish(executor)).containsExactly("a");
    }

    @Test
    void aDelayQueueIsRefusedWithTheCause() {
        @SuppressWarnings("unchecked")
        BlockingQueue<Runnable> delays = (BlockingQueue<Runnable>) (Object) new DelayQueue<>();

        assertThatIllegalArgumentException().isThrownBy(() -> on(delays)).withMessageContaining("DelayQueue");
    }

    @ParameterizedTest
    @EnumSource(names = "JDK", mode = EnumSource.Mode.EXCLUDE)
    void theStockHandlersLeaveNoWaiterHanging(Subject subject) throws Exception {
        ThreadPoolExecutor executor = ended(subject.make(1, 1, subject.bounded(1)));
        hold(executor, 1);
        Future<?> oldest = executor.submit(job("oldest"));

        executor.setRejectedExecutionHandler(new DiscardOldestPolicy());
        executor.execute(job("newest"));
        executor.setRejectedExecutionHandler(new DiscardPolicy());

        assertThat(oldest).isCancelled();
        assertThat(executor.submit(job("discarded"))).isCancelled();
        assertThatThrownBy(() -> CompletableFuture.runAsync(job("stage"), executor))
                .isInstanceOf(RejectedExecutionException.class);
        executor.shutdown();
        assertThatThrownBy(() -> executor.submit(job("late"))).isInstanceOf(RejectedExecutionException.class);
        assertThatThrownBy(() -> CompletableFuture.runAsync(job("late"), executor))
                .isInstanceOf(RejectedExecutionException.class);
        assertThat(finish(executor)).containsExactly("newest");
    }

    @Test
    void shutdownEndsAPutThatWaits() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new SynchronousQueue<>());
        FutureTask<Object> put = new FutureTask<>(() -> {
            executor.getQueue().put(job("never"));
            return null;
        });
        Thread putter = new Thread(put);
        putter.start();
        eventually(() -> putter.getState().name().endsWith("WAITING"));

        executor.shutdown();

        assertThatThrownBy(put::get).hasCauseInstanceOf(RejectedExecutionException.class);
        assertThat(executor.getQueue().offer(job("never"))).isFalse();
    }

    @Test
    void aSinkThatThrowsLosesNoTask() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new LinkedBlockingQueue<>());
        executor.execute(job("a"));
        executor.execute(job("b"));

        assertThatThrownBy(() -> executor.getQueue().drainTo(List.of()))
                .isInstanceOf(UnsupportedOperationException.class);

        assertThat(finish(executor)).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void theQueueLeavesOutTimersThatAreNotDue() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new LinkedBlockingQueue<>());

        Future<?> timer = executor.pool().schedule(job("later"), 1, HOURS);
        executor.getQueue().clear();

        assertThat(executor.getQueue().toArray()).isEmpty();
        assertThat(executor.getQueue().size()).isZero();
        assertThat(executor.shutdownNow()).containsExactly((Runnable) timer);
    }

    @Test
    void changesToThePoolShowInTheGetters() throws Exception {
        BobbinThreadPoolExecutor executor = busy(Subject.BOBBIN_ON_A_SUBCLASSED_QUEUE.bounded(1));
        executor.execute(job("a"));
        executor.setRejectedExecutionHandler((task, from) -> {});
        ManagedPool pool = executor.pool();

        pool.reconfigure(
                pool.config().with(Map.of("max", 7, "policy", "discard", "queue", "array", "queue.capacity", 9)));

        assertThat(executor.getMaximumPoolSize()).isEqualTo(7);
        assertThat(executor.getRejectedExecutionHandler()).isInstanceOf(DiscardPolicy.class);
        assertThat(executor.getQueue().remainingCapacity()).isEqualTo(8);
        assertThat(finish(executor)).containsExactly("a");
    }

    @Test
    void aHandlerServesThePoolTooAndOutlastsOtherChanges() throws Exception {
        BobbinThreadPoolExecutor executor = ended(new BobbinThreadPoolExecutor(
                PoolConfig.builder("orders").core(1).queue("synchronous").build()));
        hold(executor, 1);
        executor.setRejectedExecutionHandler((task, from) -> task.run());
        ManagedPool pool = executor.pool();

        pool.reconfigure(pool.config().with(Map.of("keepAlive", "1s")));
        pool.execute(job("handled"));

        assertThat(ran).containsExactly("handled");
        assertThat(pool.stats().rejectedCount()).isEqualTo(1);
    }

    @Test
    void theHandlerThatStandsForBlockCanBeWrapped() throws Exception {
        BobbinThreadPoolExecutor executor = ended(new BobbinThreadPoolExecutor(PoolConfig.builder("orders")
                .core(1)
                .queueCapacity(1)
                .policy("block")
                .policyTimeout(Duration.ofMinutes(1))
                .build()));
        hold(executor, 1);
        executor.execute(job("a"));
        RejectedExecutionHandler block = executor.getRejectedExecutionHandler();
        executor.setRejectedExecutionHandler((task, from) -> {
            release();
            block.rejectedExecution(task, from);
        });

        executor.execute(job("b"));

        assertThat(finish(executor)).containsExactly("a", "b");
    }

    @Test
    void aUsersQueueSeesNoEnvelopeAndKeepsNoneOfTasksTakenOut() throws Exception {
        BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>() {};
        BobbinThreadPoolExecutor executor = busy(queue);
        Executor wrapping = executor.pool().withPriority(1);
        Runnable first = job("taken out");
        wrapping.execute(first);
        assertThat(queue.poll()).isSameAs(first);
        WeakReference<Object> takenOut = new WeakReference<>(first);
        first = null;

        for (int i = 0; i < 200; i++) {
            wrapping.execute(job("taken out"));
            queue.remove();
        }
        executor.pool().withKey("k").execute(job("a"));
        executor.pool().withKey("k").execute(job("b"));

        eventually(() -> {
            System.gc();
            return takenOut.refersTo(null);
        });
        assertThat(finish(executor)).containsExactly("a", "b");
    }

    @Test
    void aContextReachesTasksInAUsersQueueAndHidesNoneFromTheHandler() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new LinkedBlockingQueue<>(1) {});
        ContextPropagator propagator = () -> () -> {
            ran.add("entered");
            return () -> ran.add("left");
        };
        OpenPool pool = executor.openPool();
        pool.reconfigure(
                pool.config().with(Map.of("context", "custom")), Parts.none().withContext(List.of(propagator)));
        executor.setRejectedExecutionHandler((task, from) -> ((Future<?>) task).cancel(false));

        Future<?> queued = executor.submit(job("a"));

        assertThat(executor.submit(job("b"))).isCancelled();
        assertThat(executor.getQueue()).containsExactly((Runnable) queued);
        assertThat(finish(executor)).containsExactly("entered", "a", "left");
    }

    @Test
    void aQueueMayChangeItsOwnBound() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new LinkedBlockingQueue<>() {
            @Override
            public int remainingCapacity() {
                return 1;
            }
        });

        Stream.of("a", "b", "c").map(this::job).forEach(executor::execute);

        assertThat(finish(executor)).containsExactly("a", "b", "c");
    }

    @Test
    void micrometerBindsToIt() throws Exception {
        BobbinThreadPoolExecutor executor = busy(new ArrayBlockingQueue<>(5));
        MeterRegistry registry = new SimpleMeterRegistry();
        ExecutorService timed = ExecutorServiceMetrics.monitor(registry, executor, "orders");

        timed.execute(job("a"));

        assertThat(Stream.of("active", "queued", "queue.remaining", "pool.size", "pool.core", "pool.max"))
                .map(name -> registry.get("executor." + name).gauge().value())
                .containsExactly(1.0, 1.0, 4.0, 1.0, 1.0, 1.0);
        finish(executor);
        assertThat(registry.get("executor.completed").functionCounter().count()).isEqualTo(2);
    }

    @Test
    void aDecoratingSubclassSeesSubmittedTasksToo() throws Exception {
        ThreadPoolExecutor executor =
                ended(new BobbinThreadPoolExecutor(1, 1, 0, SECONDS, new LinkedBlockingQueue<>()) {
                    @Override
                    public void execute(Runnable task) {
                        super.execute(() -> {
                            ran.add("decorated");
                            task.run();
                        });
                    }
                });

        executor.submit(job("a")).get();
        executor.invokeAll(List.of(Executors.callable(job("b"))));

        assertThat(ran).containsExactly("decorated", "a", "decorated", "b");
    }

    @Test
    void aSubclassMayPauseItsWorkersInAHook() throws Exception {
        CompletableFuture<Void> resumed = new CompletableFuture<>();
        CountDownLatch paused = new CountDownLatch(2);
        ThreadPoolExecutor executor =
                ended(new BobbinThreadPoolExecutor(2, 2, 0, SECONDS, new LinkedBlockingQueue<>()) {
                    @Override
                    protected void beforeExecute(Thread worker, Runnable task) {
                        paused.countDown();
                        resumed.join();
                    }
                });

        Stream.of("a", "b", "c").map(this::job).forEach(executor::execute);
        awaitOpen(paused);

        assertThat(ran).isEmpty();
        assertThat(executor.getActiveCount()).isEqualTo(2);
        resumed.complete(null);
        assertThat(finish(executor)).hasSize(3);
    }

    private BobbinThreadPoolExecutor on(BlockingQueue<Runnable> queue) {
        return ended(new BobbinThreadPoolExecutor(1, 1, 0, SECONDS, queue));
    }

    private BobbinThreadPoolExecutor busy(BlockingQueue<Runnable> queue) throws InterruptedException {
        BobbinThreadPoolExecutor executor = on(queue);
        hold(executor, 1);
        return executor;
    }
}
