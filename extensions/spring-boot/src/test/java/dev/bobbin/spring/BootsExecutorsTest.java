package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolInfo;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

class BootsExecutorsTest extends InAnApplication {
    static class Timers {
        final CompletableFuture<Thread> rate = new CompletableFuture<>();
        final CompletableFuture<Thread> cron = new CompletableFuture<>();
        final CountDownLatch failures = new CountDownLatch(3);

        @Scheduled(fixedRate = 10)
        void atARate() {
            rate.complete(Thread.currentThread());
        }

        @Scheduled(cron = "* * * * * *")
        void eachSecond() {
            cron.complete(Thread.currentThread());
        }

        @Scheduled(fixedDelay = 10)
        void failing() {
            failures.countDown();
            throw new IllegalStateException("expected");
        }
    }

    static class Customized {
        @Bean
        ThreadPoolTaskExecutorCustomizer customizer() {
            return executor -> {
                executor.setRejectedExecutionHandler(new ThreadPoolExecutor.CallerRunsPolicy());
                executor.setThreadNamePrefix("Mine");
                executor.setCorePoolSize(1);
                executor.setMaxPoolSize(1);
                executor.setQueueCapacity(0);
            };
        }
    }

    static class OwnExecutor {
        @Bean
        Executor taskExecutor() {
            return task -> new Thread(task, "own").start();
        }
    }

    static class OwnTaskExecutor {
        @Bean
        SimpleAsyncTaskExecutor mine() {
            return new SimpleAsyncTaskExecutor("own");
        }

        @Bean
        TaskScheduler taskScheduler() {
            return new ThreadPoolTaskScheduler();
        }
    }

    private ThreadPoolTaskExecutor executor() {
        return context.getBean(ThreadPoolTaskExecutor.class);
    }

    @Test
    void asyncAndScheduledMethodsRunOnBobbinWithBootsDefaults() throws Exception {
        add(Timers.class);
        Service service = start();
        Timers timers = context.getBean(Timers.class);

        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo("task-1");
        assertThat(result(timers.rate).getName()).isEqualTo("scheduling-1");
        assertThat(result(timers.cron).getName()).isEqualTo("scheduling-1");
        timers.failures.await();

        eventually(() -> stats(EXECUTOR).completedCount() == 1);
        eventually(() -> stats("taskScheduler").completedCount() >= 5);
        assertThat(settings(EXECUTOR))
                .containsEntry("core", "8")
                .containsEntry("coreTimeout", "true")
                .containsEntry("queue.capacity", "unbounded");
        assertThat(admin().report(EXECUTOR).orElseThrow().advice()).isEmpty();
    }

    @Test
    void springsPropertiesCountAndBobbinsCountForMore() throws Exception {
        Service service = start(
                "spring.task.execution.pool.core-size=2",
                "spring.task.execution.pool.max-size=5",
                "spring.task.execution.pool.queue-capacity=7",
                "spring.task.execution.pool.keep-alive=9s",
                "spring.task.execution.pool.allow-core-thread-timeout=false",
                "spring.task.execution.thread-name-prefix=work-",
                "spring.task.scheduling.pool.size=3",
                "spring.task.scheduling.thread-name-prefix=Timer",
                "spring.task.scheduling.shutdown.await-termination=true",
                "spring.task.scheduling.shutdown.await-termination-period=4s",
                "bobbin.pools.application-task-executor.max=6");

        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo("work-1");
        assertThat(settings(EXECUTOR))
                .containsEntry("core", "2")
                .containsEntry("max", "6")
                .containsEntry("queue.capacity", "7")
                .containsEntry("keepAlive", "9s")
                .containsEntry("coreTimeout", "false");
        assertThat(settings("taskScheduler")).containsEntry("core", "3").containsEntry("stopTimeout", "4s");
        assertThat(result(context.getBean(ThreadPoolTaskScheduler.class).submit(InAnApplication::threadName)))
                .isEqualTo("Timer1");
        assertThat(executor().getMaxPoolSize()).isEqualTo(6);
        assertThat(admin().pools()).hasSize(2);
    }

    @Test
    void aPresetTakesThePlaceOfBootsSizes() {
        start("bobbin.pools.applicationTaskExecutor.preset=cached");

        assertThat(settings(EXECUTOR)).containsEntry("core", "0").containsEntry("queue", "synchronous");
    }

    @Test
    void settersAndGettersActOnTheRunningPool() throws Exception {
        start("spring.task.execution.pool.core-size=1");
        occupy(executor());
        executor().execute(() -> {});
        assertThat(executor().getQueueSize()).isEqualTo(1);
        assertThat(executor().getThreadPoolExecutor().getActiveCount()).isEqualTo(1);

        executor().setCorePoolSize(20);
        context.getBean(ThreadPoolTaskScheduler.class).setPoolSize(2);

        eventually(() -> executor().getThreadPoolExecutor().getCompletedTaskCount() == 1);
        assertThat(settings(EXECUTOR)).containsEntry("core", "20");
        assertThat(settings("taskScheduler")).containsEntry("core", "2");
    }

    @Test
    void aCustomizersHandlerAndPrefixAreKept() throws Exception {
        add(Customized.class);
        Service service = start();
        occupy(executor());

        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo(threadName());
        assertThat(admin().activity(EXECUTOR).orElseThrow().workers())
                .extracting(Thread::getName)
                .containsExactly("Mine1");
    }

    @Test
    void failuresAndRefusalsHaveSpringsTypes() throws Exception {
        Service service = start(
                "spring.task.execution.pool.core-size=1",
                "spring.task.execution.pool.max-size=1",
                "spring.task.execution.pool.queue-capacity=1");
        IOException failure = new IOException("expected");

        Throwable seen = result(executor()
                .submitCompletable(() -> {
                    throw failure;
                })
                .handle((value, thrown) -> thrown));
        assertThat(seen).isInstanceOf(CompletionException.class).cause().isSameAs(failure);

        occupy(executor());
        service.call(() -> "waits");
        assertThatThrownBy(() -> service.call(() -> "too many"))
                .isInstanceOf(TaskRejectedException.class)
                .hasMessageContaining(EXECUTOR);
    }

    @Test
    void theDecoratorSeesTheSubmittersThreadAndWrapsTheRun() throws Exception {
        add(Decorated.class);
        Service service = start();
        TENANT.set("acme");
        CompletableFuture<String> timer = new CompletableFuture<>();

        context.getBean(TaskScheduler.class).schedule(() -> timer.complete(TENANT.get()), Instant.now());

        assertThat(result(timer)).isEqualTo("acme");
        assertThat(result(service.call(TENANT::get))).isEqualTo("acme");
        assertThat(result(service.callPlainly(TENANT::get))).isEqualTo("acme");
        assertThat(result(executor().getThreadPoolExecutor().submit(TENANT::get)))
                .isEqualTo("acme");
        assertThatThrownBy(() -> result(executor().submit(() -> {
                    throw new IOException("expected");
                })))
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void theApplicationsPlainExecutorStillWinsBesideANamedPool() throws Exception {
        add(OwnExecutor.class);
        scheduling = false;
        Service service = start("bobbin.pools.orders.core=1");

        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo("own");
        assertThat(result(service.order(InAnApplication::threadName))).isEqualTo("orders-1");
        assertThat(context.getBean(Executor.class)).isSameAs(context.getBean("taskExecutor"));
        assertThat(admin().pools()).extracting(PoolInfo::name).containsExactly("orders");
    }

    @Test
    void theApplicationsOwnBeansAreLeftAloneAndForceAddsBoots() throws Exception {
        add(OwnTaskExecutor.class);
        Service service = start("spring.task.execution.mode=force");

        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo("task-1");
        assertThat(admin().pools()).extracting(PoolInfo::name).containsExactly(EXECUTOR);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void withVirtualThreadsEachTaskGetsOne() throws Exception {
        add(Timers.class);
        add(Decorated.class);
        Service service = start("spring.threads.virtual.enabled=true", "spring.task.execution.pool.core-size=1");
        Timers timers = context.getBean(Timers.class);
        TENANT.set("acme");
        for (int i = 0; i < 50; i++) {
            occupy(context.getBean(EXECUTOR, SimpleAsyncTaskExecutor.class));
        }

        assertThat(result(service.call(() -> TENANT.get() + Thread.currentThread())))
                .startsWith("acmeVirtualThread")
                .contains("task-");
        assertThat(result(timers.cron).toString()).startsWith("VirtualThread");
        timers.failures.await();
        eventually(() -> stats(EXECUTOR).activeCount() == 50);
        eventually(() -> stats("taskScheduler").completedCount() >= 4);
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void withVirtualThreadsTheConcurrencyLimitHoldsTheSubmitter() throws Exception {
        Service service =
                start("spring.threads.virtual.enabled=true", "spring.task.execution.simple.concurrency-limit=1");
        occupy(context.getBean(EXECUTOR, Executor.class));
        CompletableFuture<String> second = new CompletableFuture<>();
        Thread submitter =
                new Thread(() -> context.getBean(EXECUTOR, Executor.class).execute(() -> second.complete("ran")));
        submitter.start();

        eventually(() ->
                submitter.getState() == Thread.State.TIMED_WAITING || submitter.getState() == Thread.State.WAITING);
        assertThat(second).isNotDone();
        release.countDown();

        assertThat(result(second)).isEqualTo("ran");
        assertThat(result(service.call(() -> "third"))).isEqualTo("third");
    }
}
