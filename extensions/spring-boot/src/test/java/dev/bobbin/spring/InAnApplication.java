package dev.bobbin.spring;

import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolStats;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskExecutionAutoConfiguration;
import org.springframework.boot.autoconfigure.task.TaskSchedulingAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.core.task.TaskDecorator;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;

/** Starts small applications that have Boot's task support and the starter. */
@Timeout(120)
abstract class InAnApplication {
    static final String EXECUTOR = "applicationTaskExecutor";
    static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    final StandardEnvironment environment = new StandardEnvironment();
    final CountDownLatch release = new CountDownLatch(1);
    private final List<Class<?>> sources = new ArrayList<>(List.of(Application.class));
    boolean scheduling = true;
    ConfigurableApplicationContext context;

    @EnableAsync
    @ImportAutoConfiguration({
        TaskExecutionAutoConfiguration.class,
        TaskSchedulingAutoConfiguration.class,
        BobbinAutoConfiguration.class
    })
    static class Application {
        @Bean
        Service service() {
            return new Service();
        }
    }

    @EnableScheduling
    static class Scheduling {}

    static class Service {
        @Async
        public <T> CompletableFuture<T> call(Callable<T> work) throws Exception {
            return CompletableFuture.completedFuture(work.call());
        }

        @Async
        public <T> Future<T> callPlainly(Callable<T> work) throws Exception {
            return CompletableFuture.completedFuture(work.call());
        }

        @Async("orders")
        public <T> CompletableFuture<T> order(Callable<T> work) throws Exception {
            return CompletableFuture.completedFuture(work.call());
        }
    }

    static class Decorated {
        @Bean
        TaskDecorator tenants() {
            return task -> {
                String tenant = TENANT.get();
                return () -> {
                    TENANT.set(tenant);
                    try {
                        task.run();
                    } finally {
                        TENANT.remove();
                    }
                };
            };
        }
    }

    @AfterEach
    void close() {
        TENANT.remove();
        release.countDown();
        if (context != null) {
            context.close();
        }
    }

    void add(Class<?> configuration) {
        sources.add(configuration);
    }

    /** Each file is weaker than the one before. */
    void yaml(String text) throws Exception {
        new YamlPropertySourceLoader()
                .load("yaml" + text.hashCode(), new ByteArrayResource(text.getBytes(StandardCharsets.UTF_8)))
                .forEach(environment.getPropertySources()::addLast);
    }

    void variables(Map<String, Object> variables) {
        environment.getPropertySources().addFirst(new SystemEnvironmentPropertySource("variables", variables));
    }

    Service start(String... properties) {
        if (scheduling) {
            add(Scheduling.class);
        }
        context = new SpringApplicationBuilder(sources.toArray(Class<?>[]::new))
                .web(WebApplicationType.NONE)
                .environment(environment)
                .properties(properties)
                .run();
        return context.getBean(Service.class);
    }

    BobbinPool orders() {
        return context.getBean("orders", BobbinPool.class);
    }

    PoolAdmin admin() {
        return context.getBean(PoolAdmin.class);
    }

    Map<String, String> settings(String pool) {
        return admin().pool(pool).orElseThrow().settings();
    }

    PoolStats stats(String pool) {
        return admin().stats(pool).orElseThrow();
    }

    /** Holds one worker until {@link #release} or an interrupt, and tells which it was. */
    CompletableFuture<String> occupy(Executor executor) throws InterruptedException {
        CountDownLatch started = new CountDownLatch(1);
        CompletableFuture<String> end = new CompletableFuture<>();
        executor.execute(() -> {
            started.countDown();
            try {
                release.await();
                end.complete("released");
            } catch (InterruptedException e) {
                end.complete("interrupted");
            }
        });
        started.await();
        return end;
    }

    static String threadName() {
        return Thread.currentThread().getName();
    }

    static <T> T result(Future<T> future) throws Exception {
        return future.get(60, TimeUnit.SECONDS);
    }

    static void eventually(Callable<Boolean> condition) {
        await().pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofSeconds(60))
                .until(condition);
    }
}
