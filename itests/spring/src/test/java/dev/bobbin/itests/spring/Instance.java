package dev.bobbin.itests.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.http.MediaType;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.web.client.RestClient;

/** One client of the Config Server, kept under a load that leaves tasks waiting in its pool {@code orders}. */
final class Instance implements AutoCloseable {
    private static final int IN_FLIGHT = 200;

    private final ConfigurableApplicationContext context;
    private final Set<Integer> ran = ConcurrentHashMap.newKeySet();
    private final AtomicInteger runs = new AtomicInteger();
    private final Semaphore places = new Semaphore(IN_FLIGHT);
    private final CompletableFuture<Integer> submitted;
    private volatile boolean loading = true;

    @EnableAutoConfiguration
    @EnableAsync
    static class Application {
        @Async("orders")
        public void order(Runnable work) {
            work.run();
        }
    }

    Instance(String configServer) {
        context = run(
                Application.class,
                "--spring.application.name=shop",
                "--spring.cloud.config.enabled=true",
                "--spring.cloud.config.uri=" + configServer,
                "--spring.config.import=configserver:" + configServer,
                "--management.endpoints.web.exposure.include=refresh,health");
        submitted = CompletableFuture.supplyAsync(this::load, task -> new Thread(task, "load").start());
    }

    static ConfigurableApplicationContext run(Class<?> application, String... arguments) {
        SpringApplication spring = new SpringApplication(application);
        spring.setDefaultProperties(Map.of(
                "server.address", "127.0.0.1",
                "server.port", 0,
                "spring.main.banner-mode", "off",
                "spring.cloud.inetutils.ignored-interfaces", ".*",
                "logging.level.root", "error"));
        return spring.run(arguments);
    }

    static String address(ConfigurableApplicationContext application) {
        return "http://127.0.0.1:" + application.getEnvironment().getProperty("local.server.port");
    }

    private int load() {
        Application application = context.getBean(Application.class);
        int count = 0;
        while (loading) {
            places.acquireUninterruptibly();
            int id = count++;
            application.order(() -> {
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(2));
                ran.add(id);
                runs.incrementAndGet();
                places.release();
            });
        }
        return count;
    }

    void refresh() {
        RestClient.create(address(context))
                .post()
                .uri("/actuator/refresh")
                .contentType(MediaType.APPLICATION_JSON)
                .retrieve()
                .toBodilessEntity();
    }

    String health() {
        return RestClient.create(address(context))
                .get()
                .uri("/actuator/health")
                .retrieve()
                .body(String.class);
    }

    PoolInfo pool(String name) {
        return context.getBean(PoolAdmin.class).pool(name).orElseThrow();
    }

    /** Returns the hash by which a dashboard tells whether the instances agree. */
    List<String> settingsTags() {
        return context.getBean(MeterRegistry.class).find("bobbin.pool.info").tag("name", "orders").gauges().stream()
                .map(Gauge::getId)
                .map(id -> id.getTag("settings"))
                .toList();
    }

    int runs() {
        return runs.get();
    }

    /** Closes the application with its last tasks still waiting. */
    void assertEveryTaskRunsOnce() throws Exception {
        loading = false;
        int count = submitted.get(1, TimeUnit.MINUTES);
        context.close();
        assertThat(ran).hasSize(count);
        assertThat(runs).hasValue(count);
    }

    @Override
    public void close() {
        loading = false;
        context.close();
    }
}
