package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.cloud.context.environment.EnvironmentChangeEvent;
import org.springframework.core.env.MapPropertySource;

class RefreshTest extends InAnApplication {
    private final Map<String, Object> remote = new ConcurrentHashMap<>();

    @BeforeEach
    void startWithTwoPools() {
        remote.putAll(Map.of("bobbin.pools.mail.core", 1, "bobbin.pools.orders.core", 1));
        environment.getPropertySources().addFirst(new MapPropertySource("remote", remote));
    }

    private void refresh(Map<String, Object> changes) {
        remote.putAll(changes);
        context.publishEvent(new EnvironmentChangeEvent(context, Set.copyOf(changes.keySet())));
    }

    private String refusal() {
        return admin().pool("orders").orElseThrow().refusedEdit();
    }

    @Test
    void aBusyPoolTakesItsNewSettingsAndKeepsItsTasks() throws Exception {
        Service service = start();
        occupy(orders());
        Future<String> waiting = service.order(() -> "ran");

        refresh(Map.of(
                "bobbin.pools.orders.core", 2,
                "bobbin.pools.orders.queue.type", "array",
                "spring.task.execution.pool.core-size", 3,
                "spring.task.scheduling.pool.size", 4));

        assertThat(result(waiting)).isEqualTo("ran");
        assertThat(settings("orders")).containsEntry("queue", "array");
        assertThat(settings(EXECUTOR)).containsEntry("core", "3");
        assertThat(settings("taskScheduler")).containsEntry("core", "4");
    }

    @ParameterizedTest
    @CsvSource({
        "bobbin.pools.orders.max, few",
        "bobbin.pools.orders.policy, nonesuch",
        "bobbin.pools.fresh.queue, nonesuch",
        "spring.task.execution.pool.core-size, many"
    })
    void oneWrongSettingKeepsEveryPoolAsItWasUntilItIsMended(String key, String value) {
        start();

        refresh(Map.of("bobbin.pools.mail.core", 2, "bobbin.pools.extra.core", 1, key, value));

        assertThat(settings("mail")).containsEntry("core", "1");
        assertThat(context.containsBean("extra")).isFalse();
        assertThat(refusal()).contains(key);

        remote.remove(key);
        refresh(Map.of());

        assertThat(settings("mail")).containsEntry("core", "2");
        assertThat(context.getBean("extra", BobbinPool.class).config().core()).isEqualTo(1);
        assertThat(refusal()).isEmpty();
    }

    /** A policy that does what a test asks each time that it is made. */
    public static class Probe implements PolicyProvider {
        static volatile Runnable onCreate;

        @Override
        public String name() {
            return "probe";
        }

        @Override
        public RejectionPolicy create(PartSettings settings) {
            onCreate.run();
            return rejection -> Outcome.REFUSED;
        }
    }

    @Test
    void partsAreTriedBeforeAnyPoolChangesAndALaterFailureIsUndone() {
        start();
        List<String> mailCores = new ArrayList<>();
        Probe.onCreate = () -> {
            mailCores.add(settings("mail").get("core"));
            if (mailCores.size() == 2) {
                throw new IllegalArgumentException("worked only once");
            }
        };

        refresh(Map.of("bobbin.pools.mail.core", 2, "bobbin.pools.orders.policy", "probe"));

        assertThat(mailCores).containsExactly("1", "2");
        assertThat(settings("mail")).containsEntry("core", "1");
        assertThat(refusal()).contains("bobbin.pools.orders", "worked only once");
    }

    @Test
    void aRemovedKeyReturnsToItsDefaultAndARemovedPoolRunsOn() throws Exception {
        remote.put("bobbin.pools.mail.policy", "caller-runs");
        Service service = start();

        remote.remove("bobbin.pools.mail.policy");
        remote.remove("bobbin.pools.orders.core");
        refresh(Map.of());

        assertThat(settings("mail")).containsEntry("policy", "abort");
        assertThat(settings("orders")).containsEntry("core", "1");
        assertThat(result(service.order(() -> "ran"))).isEqualTo("ran");
    }

    @Test
    void whatWasSetInCodeOrByAnOperatorStays() throws Exception {
        add(BootsExecutorsTest.Customized.class);
        Service service = start();
        admin().update("orders", Map.of("policy", "block"));

        refresh(Map.of("bobbin.pools.orders.core", 2, "bobbin.pools.applicationTaskExecutor.stuck-after", "5s"));

        assertThat(settings("orders")).containsEntry("core", "2").containsEntry("policy", "block");
        assertThat(settings(EXECUTOR)).containsEntry("core", "1").containsEntry("stuckAfter", "5s");
        occupy(context.getBean(EXECUTOR, Executor.class));
        assertThat(result(service.call(InAnApplication::threadName))).isEqualTo(threadName());
    }
}
