package dev.bobbin.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingTest extends InAnApplication {
    private Map<String, String> read(String pool) {
        return new PoolProperties(environment).settings(pool, Map.of());
    }

    @Test
    void yamlNestsPartsAndOwners() throws Exception {
        yaml("""
                threads: 4
                bobbin:
                  pools:
                    orders:
                      core: ${threads}
                      keep-alive: 5s
                      prestart: yes
                      queue: {type: array, capacity: 100}
                      policy:
                        type: block
                        timeout: 2s
                      owner:
                        max-threads: 50%
                        com.acme.desk: {max-queued: 3}
                        "[Night Shift]": {maxThreads: 1}
                    order-mail:
                      policy: caller-runs
                    订单:
                """);
        start();

        assertThat(settings("orders"))
                .containsEntry("core", "4")
                .containsEntry("keepAlive", "5s")
                .containsEntry("prestart", "true")
                .containsEntry("queue", "array")
                .containsEntry("queue.capacity", "100")
                .containsEntry("policy", "block")
                .containsEntry("policy.timeout", "2s");
        PoolConfig config = orders().config();
        assertThat(config.ownerMaxThreads("anyone")).isEqualTo(2);
        assertThat(config.ownerMaxQueued("com.acme.desk")).isEqualTo(3);
        assertThat(config.ownerMaxThreads("Night Shift")).isEqualTo(1);
        assertThat(context.getBean("order-mail", BobbinPool.class).config().policy())
                .isEqualTo("caller-runs");
        assertThat(context.getBean("订单", BobbinPool.class).name()).isEqualTo("订单");
    }

    @Test
    void variablesOverrideTheFilesPoolsInEitherSpellingAndMakeTheirOwn() throws Exception {
        yaml("bobbin.pools: {orderMail: {core: 1, max: 9}, night-jobs: {core: 1}}");
        variables(Map.of(
                "BOBBIN_POOLS_ORDERMAIL_CORE", "2",
                "BOBBIN_POOLS_ORDERMAIL_QUEUE_TYPE", "array",
                "BOBBIN_POOLS_ORDERMAIL_QUEUE_CAPACITY", "7",
                "BOBBIN_POOLS_NIGHT_JOBS_KEEP_ALIVE", "3s",
                "BOBBIN_POOLS_NIGHT_JOBS_QUEUE_TIMEOUT", "4s",
                "BOBBIN_POOLS_ORDERS_OWNER_MAX_THREADS", "1",
                "BOBBIN_POOLS_ORDERS_OWNER_ACME_MAXQUEUED", "5",
                "BOBBIN_POOLS_APPLICATION_TASK_EXECUTOR_STUCKAFTER", "6s"));
        start();

        assertThat(admin().pools())
                .extracting(PoolInfo::name)
                .containsExactlyInAnyOrder(EXECUTOR, "taskScheduler", "orderMail", "night-jobs", "orders");
        assertThat(settings("orderMail"))
                .containsEntry("core", "2")
                .containsEntry("max", "9")
                .containsEntry("queue", "array")
                .containsEntry("queue.capacity", "7");
        assertThat(settings("night-jobs")).containsEntry("keepAlive", "3s").containsEntry("queueTimeout", "4s");
        assertThat(orders().config().ownerMaxThreads("anyone")).isEqualTo(1);
        assertThat(orders().config().ownerMaxQueued("acme")).isEqualTo(5);
        assertThat(settings(EXECUTOR)).containsEntry("stuckAfter", "6s");
    }

    @Test
    void aListComesWholeFromTheStrongestSource() throws Exception {
        yaml("bobbin.pools: {a: {context: [x]}, b: {context: []}}");
        yaml("bobbin.pools: {a: {context: [y, z]}, b: {context: [y]}, c: {context: [y, z]}}");
        variables(Map.of("BOBBIN_POOLS_D_CONTEXT_1", "z", "BOBBIN_POOLS_D_CONTEXT_0", "y"));

        assertThat(Stream.of("a", "b", "c", "d").map(pool -> read(pool).get("context")))
                .containsExactly("x", null, "y,z", "y,z");
    }

    @Test
    void aPartNamedByAStrongerSourceLosesTheOldPartsKeys() throws Exception {
        yaml("bobbin.pools.orders: {policy: abort, queue.type: array, max: }");
        yaml("bobbin.pools.orders: {max: 3, policy: {type: block, timeout: 1s},"
                + " queue: {type: priority, aging: 1s, capacity: 5}}");

        assertThat(read("orders")).isEqualTo(Map.of("policy", "abort", "queue", "array", "queue.capacity", "5"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "orders.core=many | bobbin.pools.orders.core=many: expected a whole number",
                "orders.kepAlive=1s | did you mean keepAlive?",
                "orders.kep-alive=1s | (written as bobbin.pools.orders.kep-alive)",
                "orders.queue.type=arary | bobbin.pools.orders.queue=arary: there is no such queue",
                "orders.core=${missing} | bobbin.pools.orders.core=${missing}",
                "orders.name=other | bobbin.pools.orders.name=other: a pool has the name of its bean",
                "orders=4 | bobbin.pools.orders=4: expected bobbin.pools.NAME.KEY",
                "service.core=1 | bobbin.pools.service: the application has another bean of this name",
                "taskScheduler.stop-timeout=5 | bobbin.pools.taskScheduler.stopTimeout=5: expected a duration"
            })
    void aWrongSettingFailsEvenALazyStartWithTheKeyAndTheCause(String setting, String message) {
        Throwable failure =
                catchThrowable(() -> start("bobbin.pools." + setting, "spring.main.lazy-initialization=true"));

        assertThat(new PoolSettingsException.Analyzer().analyze(failure).getDescription())
                .contains(message);
    }

    @Test
    void twoSpellingsOfAKeyInOneSourceMustAgree() throws Exception {
        yaml("bobbin.pools.orders: {keep-alive: 1s, keepAlive: 2s}");

        assertThatThrownBy(() -> read("orders")).hasMessageContaining("the same key is also given as 1s");
    }

    @Test
    void theIdeIsOfferedEveryKey() {
        String refusal =
                catchThrowable(() -> PoolConfig.parse(Map.of("zzzzzz", "1"))).getMessage();
        List<String> vocabulary = Arrays.stream(refusal.split("available: ", 2)[1].split(", ", -1))
                .filter(key -> !key.equals("name"))
                .toList();

        assertThat(keys("", PoolKeys.class).map(PoolProperties::key)).containsExactlyInAnyOrderElementsOf(vocabulary);
    }

    private static Stream<String> keys(String prefix, Class<?> type) {
        return Arrays.stream(type.getRecordComponents())
                .flatMap((RecordComponent key) -> key.getType().isRecord()
                        ? keys(key.getName() + ".", key.getType())
                        : Stream.of(prefix + key.getName()));
    }
}
