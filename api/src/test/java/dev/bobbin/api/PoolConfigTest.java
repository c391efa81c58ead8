package dev.bobbin.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolConfigTest {
    private static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** Reads settings written as {@code key=value;key=value}. */
    private static Map<String, String> map(String settings) {
        Map<String, String> map = new HashMap<>();
        for (String pair : settings.split(";", -1)) {
            String[] keyAndValue = pair.split("=", 2);
            map.put(keyAndValue[0], keyAndValue[1]);
        }
        return map;
    }

    private static PoolConfig parse(String settings) {
        return PoolConfig.parse(map(settings));
    }

    @Test
    void hasTheDocumentedDefaults() {
        assertThat(parse("name=orders").toMap())
                .isEqualTo(map("name=orders;core=" + PROCESSORS + ";max=" + PROCESSORS
                        + ";keepAlive=60s;coreTimeout=false;prestart=false;growth=queue-first;sizing=fixed;queue=linked"
                        + ";queue.capacity=4096;policy=abort;factory=platform;context=none;timing=sampled;stopTimeout=30s"
                        + ";queueTimeout=none;runTimeout=none;stuckAfter=60s"));
    }

    @ParameterizedTest
    @CsvSource({
        "core=5000, 5000, 5000",
        "core=0, 0, 1",
        "max=1, 1, 1",
        "core=2;max=9, 2, 9",
        "preset=single, 1, 1",
        "preset=single;max=4, 1, 4",
        "preset=fixed;core=7, 7, 7",
        "preset=fixed;max=5000, 5000, 5000",
        "preset=scheduled;core=0, 0, 1",
        "preset=cached, 0, 2147483647",
        "preset=cached;max=9, 0, 9",
        "core=3;max=unbounded, 3, 2147483647",
        "factory=virtual;core=1000000, 1000000, 1000000"
    })
    void aStatedSizeMovesOnlyTheOtherOnesDefault(String settings, int core, int max) {
        assertThat(parse(settings))
                .extracting(PoolConfig::core, PoolConfig::max)
                .containsExactly(core, max);
    }

    @Test
    void presetsSizeThePoolByTheProcessors() {
        assertThat(parse("preset=cpu").core()).isEqualTo(PROCESSORS + 1);
        assertThat(parse("preset=io").core()).isEqualTo(2 * PROCESSORS);
        assertThat(parse("preset=io;waitRatio=9").max()).isEqualTo(10 * PROCESSORS);
    }

    @ParameterizedTest
    @CsvSource({
        "preset=fixed, linked, 2147483647",
        "preset=single, linked, 2147483647",
        "preset=scheduled, linked, 2147483647",
        "preset=cpu, linked, 4096",
        "preset=cached, synchronous, 0",
        "preset=cached;queue=array, array, 4096",
        "preset=fixed;queue.capacity=7, linked, 7",
        "queue=synchronous;queue.capacity=7, synchronous, 0"
    })
    void presetsChooseAQueueThatOtherKeysOverride(String settings, String queue, int capacity) {
        assertThat(parse(settings))
                .extracting(PoolConfig::queue, PoolConfig::queueCapacity)
                .containsExactly(queue, capacity);
    }

    @ParameterizedTest
    @CsvSource({
        "500ms, PT0.5S",
        "30 s, PT30S",
        "5m, PT5M",
        "PT1M, PT1M",
        "pt1m, PT1M",
        "1.5H, PT90M",
        "2 Days, P2D",
        "7ns, PT0.000000007S",
        "0s, PT0S",
        "99999999999999999999d, PT2562047H47M16.854775807S"
    })
    void readsDurations(String text, Duration expected) {
        PoolConfig config = parse("keepAlive=" + text);
        assertThat(config.keepAlive()).isEqualTo(expected);
        assertThat(PoolConfig.parse(config.toMap())).isEqualTo(config);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "core=abc | core=abc | whole number from 0 to 32768",
                "core=1.000 | core=1.000 | whole number",
                "core=-1 | core=-1 | from 0",
                "core=100000 | core=100000 | to 32768",
                "max=0 | max=0 | from 1",
                "core=8;max=4 | core=8 | above max=4",
                "keepAlive=60 | keepAlive=60 | with a unit",
                "keepAlive=PT-1S | keepAlive=PT-1S | no sign",
                "keepAlive=0s;coreTimeout=true | coreTimeout=true | above zero",
                "runTimeout=0s | runTimeout=0s | above zero",
                "prestart=yes | prestart=yes | false, true",
                "growth=eagre | growth=eagre | did you mean eager?",
                "preset=fixd | preset=fixd | did you mean fixed?",
                "waitRatio=2 | waitRatio=2 | preset=io",
                "preset=io;waitRatio=99999999999 | waitRatio=99999999999 | limit of 32768",
                "queue.capacity=0 | queue.capacity=0 | queue=synchronous",
                "queue.capacity=99999999999 | queue.capacity=99999999999 | or unbounded",
                "queue.capcity=9 | queue.capcity=9 | did you mean queue.capacity?",
                "queueCapacity=9 | queueCapacity=9 | did you mean queue.capacity?",
                "kepAlive=1s | kepAlive=1s | did you mean keepAlive?",
                "corePoolSize=4 | corePoolSize=4 | did you mean core?",
                "queueSize=9 | queueSize=9 | did you mean queue.capacity?",
                "queue.size=9 | queue.size=9 | did you mean queue.capacity?",
                "minPoolSize=4 | minPoolSize=4 | did you mean core?",
                "maximumPoolSize=4 | maximumPoolSize=4 | did you mean max?",
                "blockPolicy=RUN | blockPolicy=RUN | did you mean policy?",
                "thread-name-prefix=a | thread-name-prefix=a | did you mean factory.prefix?",
                "spring.task.execution.pool.keep-alive=1s | keep-alive=1s | did you mean keepAlive?",
                "queue.capacity=-1 | queue.capacity=-1 | for no limit, write unbounded",
                "max=-1 | max=-1 | for no limit, write unbounded",
                "runTimeout=0 | runTimeout=0 | write none",
                "owner.a.threads=1 | owner.a.threads=1 | owner.NAME.maxThreads",
                "policy.timeout=30 | policy.timeout=30 | with a unit",
                "factory.priority=11 | factory.priority=11 | from 1 to 10",
                "factory.stackSize=9999999999g | factory.stackSize=9999999999g | at most 1g",
                "context=a,,b | context=a,,b | commas",
                "context=a;context.b.size=1 | context.b.size=1 | context lists",
                "core= | core= | empty",
                "core= # four | core= | empty",
                "keepAlive=1s;keep-alive=2s | keepAlive=1s | keep-alive=2s",
                "service.pid=x | empty | core=4"
            })
    void refusesBadInputWithTheKeyTheValueAndWhatWouldBeRight(String settings, String offender, String remedy) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse(settings))
                .withMessageContainingAll(offender, remedy);
    }

    @Test
    void anErrorStaysOneShortLineWhateverTheValue() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("name=a\nb" + "c".repeat(1_000_000)))
                .satisfies(
                        error -> assertThat(error.getMessage()).hasLineCount(1).hasSizeLessThan(300));
    }

    @Test
    void withWorksTheDefaultsOutAgain() {
        assertThat(parse("core=2").with(map("CORE=50")).max()).isEqualTo(50);
        assertThat(parse("core=2;max=60").with(map("core=50")).max()).isEqualTo(60);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("core=2;max=2").with(map("core=50")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "policy=block;policy.timeout=1s | policy=abort | policy=abort",
                "policy=block;policy.timeout=1s | policy=Block | policy=block;policy.timeout=1s",
                "queue=priority;queue.aging=1s;queue.capacity=9 | queue=array | queue=array;queue.capacity=9",
                "factory.prefix=p;factory.daemon=true | factory=virtual | factory=virtual;factory.prefix=p",
                "context=a,b;context.a.x=1;context.b.x=2 | context=b | context=b;context.b.x=2",
                "preset=io;waitRatio=3 | preset=cpu | preset=cpu"
            })
    void aReplacedPartTakesItsOwnKeysWithIt(String before, String change, String after) {
        assertThat(parse(before).with(map(change))).isEqualTo(parse(after));
    }

    @Test
    void warnsOfAMaxThatCannotBeReached() {
        PoolConfig config = parse("core=2;max=8;queue.capacity=unbounded");
        assertThat(config.warnings()).singleElement().asString().contains("max=8", "growth=eager");
        assertThat(config.with(map("growth=eager")).warnings()).isEmpty();
        assertThat(config.with(map("queue.capacity=9")).warnings()).isEmpty();
        assertThat(parse("preset=scheduled;core=0").warnings()).isEmpty();
    }

    @Test
    void theBuilderReachesEveryKey() {
        Duration second = Duration.ofSeconds(1);
        PoolConfig config = PoolConfig.builder("orders")
                .preset("io")
                .waitRatio(0.5)
                .core(3)
                .max(9)
                .keepAlive(second)
                .coreTimeout(true)
                .prestart(true)
                .growth("eager")
                .sizing("adaptive")
                .queue("priority")
                .queueCapacity(7)
                .queueAging(second)
                .policy("block")
                .policyTimeout(second)
                .factory("mine")
                .factoryPrefix("p")
                .factoryDaemon(true)
                .factoryPriority(6)
                .factoryStackSize(1 << 20)
                .context("mdc", "trace")
                .ownerMaxThreads(2)
                .ownerMaxQueued(3)
                .timing("all")
                .stopTimeout(second.multipliedBy(2))
                .queueTimeout(second.multipliedBy(3))
                .runTimeout(second.multipliedBy(4))
                .stuckAfter(second.multipliedBy(5))
                .build();
        assertThat(config.stated()).containsOnlyKeys(ConfigKey.all());
        assertThat(List.of(
                        config.coreTimeout(), config.prestart(), config.eager(), config.adaptive(), config.timeAll()))
                .containsOnly(true);
        assertThat(List.of(
                        config.keepAlive(),
                        config.stopTimeout(),
                        config.queueTimeout().orElseThrow(),
                        config.runTimeout().orElseThrow(),
                        config.stuckAfter()))
                .extracting(Duration::toSeconds)
                .containsExactly(1L, 2L, 3L, 4L, 5L);
        assertThat(config.context()).containsExactly("mdc", "trace");
        assertThat(PoolConfig.parse(config.toMap())).isEqualTo(config).hasSameHashCodeAs(config);
    }

    @Test
    void theBuilderRefusesANameThatAFileWouldCutShort() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PoolConfig.builder("Worker #1"))
                .withMessageContaining("comment");
        assertThat(PoolConfig.builder("C#").build().name()).isEqualTo("C#");
    }

    @Test
    void aDefaultNameYieldsToAStatedOneAndDoesNotRescueAnEmptyFile() {
        assertThat(PoolConfig.parse(map("core=1"), "file").name()).isEqualTo("file");
        assertThat(PoolConfig.parse(map("NAME=stated"), "file").name()).isEqualTo("stated");
        assertThatIllegalArgumentException().isThrownBy(() -> PoolConfig.parse(Map.of(), "file"));
    }
}
