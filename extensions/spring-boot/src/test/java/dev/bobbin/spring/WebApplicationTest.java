package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.condition.JRE;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whole applications, which find the starter on the class path. Each takes seconds to start, so there are few. */
class WebApplicationTest extends InAnApplication {
    @EnableAutoConfiguration
    @EnableScheduling
    @RestController
    static class Shop {
        final CountDownLatch open = new CountDownLatch(1);

        @GetMapping("/now")
        String now() {
            return threadName();
        }

        @GetMapping("/later")
        Callable<String> later() {
            return InAnApplication::threadName;
        }

        @GetMapping("/slow")
        String slow() throws InterruptedException {
            open.await();
            return "done";
        }
    }

    private Http serve(String... properties) {
        context = new SpringApplicationBuilder(Shop.class)
                .properties("management.endpoints.web.exposure.include=*", "bobbin.pools.orders.core=1")
                .properties(properties)
                .run();
        return Http.to(context);
    }

    private MeterRegistry meters() {
        return context.getBean(MeterRegistry.class);
    }

    private double gauge(String name) {
        return meters().get(name).gauge().value();
    }

    @Test
    void theDependencyAloneServesAsyncRequestsAndActuator() throws Exception {
        Http http = serve(
                "management.endpoint.health.show-details=always",
                "bobbin.pools.knot.core=1",
                "bobbin.pools.knot.stuck-after=10ms",
                "bobbin.pools.knot.stop-timeout=0s");

        assertThat(http.get("/now").body()).startsWith("http-nio-");
        assertThat(http.get("/later").body()).isEqualTo("task-1");

        eventually(() -> meters().get("executor.completed")
                        .tag("name", EXECUTOR)
                        .functionCounter()
                        .count()
                == 1);
        for (String pool : List.of(EXECUTOR, "taskScheduler", "orders")) {
            assertThat(meters().get("executor.pool.core")
                            .tag("name", pool)
                            .gauge()
                            .value())
                    .isEqualTo(Double.parseDouble(settings(pool).get("core")));
            eventually(() -> meters().find("bobbin.pool.info").tag("name", pool).gauge() != null);
        }

        occupy(orders());
        assertThat(http.get("/actuator/bobbin").body()).contains("\"orders\":", "\"taskScheduler\":", "\"core\":\"8\"");
        assertThat(http.get("/actuator/bobbin/orders").body()).contains("\"thread\":\"orders-1\"");
        assertThat(http.get("/actuator/bobbin/nonesuch").statusCode()).isEqualTo(404);
        assertThat(http.post("/actuator/bobbin/orders", "{\"settings\": \"core=2\"}")
                        .statusCode())
                .isEqualTo(405);
        assertThat(settings("orders")).containsEntry("core", "1");

        assertThat(http.get("/actuator/health/bobbin").body()).contains("\"status\":\"UP\"", "\"orders\":\"OK");
        context.getBean(ContextPools.class).admin.setRefusedEdit("orders", "a slip of the hand");
        assertThat(http.get("/actuator/health/bobbin").body()).contains("\"status\":\"UP\"", "a slip of the hand");

        BobbinPool knot = context.getBean("knot", BobbinPool.class);
        knot.submit(() -> CompletableFuture.supplyAsync(() -> "never", knot).get());
        eventually(() -> http.get("/actuator/health").statusCode() == 503);
        assertThat(http.get("/actuator/health/bobbin").body()).contains("\"status\":\"DOWN\"", "STARVED");
    }

    @Test
    @EnabledForJreRange(min = JRE.JAVA_21)
    void withVirtualThreadsTomcatsPoolHasThemToo() {
        Http http = serve("bobbin.tomcat.enabled=true", "spring.threads.virtual.enabled=true");

        assertThat(http.get("/now").body()).matches("tomcat-\\d+");
        assertThat(http.get("/later").body()).startsWith("task-");
        assertThat(admin().pools())
                .filteredOn(pool -> !pool.name().equals("orders"))
                .hasSize(3)
                .allSatisfy(pool -> assertThat(pool.settings()).containsEntry("factory", "virtual"));
    }

    @Test
    void tomcatRunsOnAPoolThatTheEndpointChangesOnceItMay() throws Exception {
        Http http = serve(
                "bobbin.tomcat.enabled=true",
                "server.tomcat.threads.max=2",
                "server.tomcat.mbeanregistry.enabled=true",
                "bobbin.pools.tomcat.queue.type=synchronous",
                "bobbin.pools.tomcat.policy=discard",
                "management.server.port=0",
                "management.server.address=127.0.0.1",
                "management.endpoint.bobbin.access=unrestricted",
                "management.health.bobbin.enabled=false");
        Http management = new Http(context.getEnvironment().getRequiredProperty("local.management.port"));
        assertThat(http.get("/now").body()).startsWith("tomcat-");
        eventually(() -> gauge("tomcat.threads.busy") == 0);

        List<Future<HttpResponse<String>>> slow = List.of(http.getLater("/slow"), http.getLater("/slow"));
        eventually(() -> gauge("tomcat.threads.busy") == 2);
        assertThat(gauge("tomcat.threads.current")).isEqualTo(2);
        assertThat(gauge("tomcat.threads.config.max")).isEqualTo(2);
        assertThatThrownBy(() -> result(http.getLater("/now"))).hasRootCauseInstanceOf(IOException.class);

        for (String wrong : List.of("max=1", "name=other", "max")) {
            assertThat(change(management, wrong).statusCode()).as(wrong).isEqualTo(400);
        }
        assertThat(change(management, "max=5, queue.type=linked policy=abort").statusCode())
                .isEqualTo(200);
        assertThat(http.get("/now").body()).startsWith("tomcat-");
        assertThat(gauge("tomcat.threads.config.max")).isEqualTo(5);
        assertThat(management.get("/actuator/health/bobbin").statusCode()).isEqualTo(404);

        context.getBean(Shop.class).open.countDown();
        for (Future<HttpResponse<String>> request : slow) {
            assertThat(result(request).body()).isEqualTo("done");
        }
        assertThat(http.get("/later").body()).isEqualTo("task-1");
    }

    private static HttpResponse<String> change(Http management, String settings) {
        return management.post("/actuator/bobbin/tomcat", "{\"settings\": \"" + settings + "\"}");
    }
}
