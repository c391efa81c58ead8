package dev.bobbin.itests.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cloud.config.server.EnableConfigServer;
import org.springframework.context.ConfigurableApplicationContext;

/** A real Config Server and three applications, all in this JVM and on loopback. */
class ConfigServerIT {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private static final String FIRST = """
            bobbin.pools:
              mail: {core: 1}
              orders: {core: 2, queue.capacity: 500}
            """;

    private static final String CHANGED = """
            bobbin.pools:
              mail: {core: 2}
              orders:
                core: 4
                queue: {type: array, capacity: 50}
                policy: {type: block, timeout: 1m}
            """;

    /** Its first pool is fine, and the second names a queue that does not exist. */
    private static final String WRONG = CHANGED.replace("core: 2", "core: 3").replace("array", "arary");

    @TempDir
    Path repository;

    private final List<Instance> fleet = new ArrayList<>();
    private ConfigurableApplicationContext server;

    @EnableAutoConfiguration
    @EnableConfigServer
    static class Server {}

    @AfterEach
    void stop() {
        fleet.forEach(Instance::close);
        if (server != null) {
            server.close();
        }
    }

    @Test
    void aFleetUnderLoadTakesAChangeRefusesAWrongOneAndRollsBack() throws Exception {
        publish(FIRST);
        server = Instance.run(
                Server.class,
                "--spring.cloud.config.enabled=false",
                "--spring.profiles.active=native",
                "--spring.cloud.config.server.native.search-locations=" + repository.toUri());
        for (int i = 0; i < 3; i++) {
            fleet.add(new Instance(Instance.address(server)));
        }
        Map<String, String> first = fleet.get(0).pool("orders").settings();
        List<String> firstTag = fleet.get(0).settingsTags();
        assertThat(first).containsEntry("core", "2").containsEntry("queue", "linked");
        assertThat(firstTag).hasSize(1);

        publish(CHANGED);
        Map<String, String> changed = fleet.get(0).pool("orders").settings();
        assertThat(changed).containsEntry("core", "4").containsEntry("queue", "array");
        assertFleetHas(changed, "2");
        for (Instance instance : fleet) {
            await().atMost(PATIENCE).until(instance::settingsTags, tags -> tags.size() == 1 && !tags.equals(firstTag));
        }

        publish(WRONG);
        assertFleetHas(changed, "2");
        for (Instance instance : fleet) {
            assertThat(instance.pool("orders").refusedEdit()).contains("bobbin.pools.orders.queue=arary");
            assertThat(instance.health()).contains("UP");
        }

        publish(FIRST);
        assertFleetHas(first, "1");
        for (Instance instance : fleet) {
            assertThat(instance.pool("orders").refusedEdit()).isEmpty();
            await().atMost(PATIENCE).until(instance::settingsTags, firstTag::equals);
            instance.assertEveryTaskRunsOnce();
        }
    }

    /** Refreshes each instance, with tasks running before and after. */
    private void publish(String yaml) throws IOException {
        Files.writeString(repository.resolve("shop.yml"), yaml);
        for (Instance instance : fleet) {
            awaitProgress(instance);
            instance.refresh();
            awaitProgress(instance);
        }
    }

    private static void awaitProgress(Instance instance) {
        int before = instance.runs();
        await().atMost(PATIENCE).until(() -> instance.runs() > before + 100);
    }

    private void assertFleetHas(Map<String, String> orders, String mailCore) {
        for (Instance instance : fleet) {
            assertThat(instance.pool("orders").settings()).isEqualTo(orders);
            assertThat(instance.pool("mail").settings()).containsEntry("core", mailCore);
        }
    }
}
