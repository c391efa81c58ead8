package dev.bobbin.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartSettingsTest {
    private static final PoolConfig BASE =
            PoolConfig.builder("orders").queue("mine").build();

    private record Fake(String name, Set<String> keys, Function<PartSettings, Object> maker)
            implements Provider<Object> {
        @Override
        public Object create(PartSettings settings) {
            return maker.apply(settings);
        }
    }

    private static PartSettings queue(String key, Object value) {
        return PartSettings.of(BASE.with(Map.of(key, value)), PartKind.QUEUE);
    }

    private static List<PartKind> changedBy(PoolConfig before, String key, Object value) {
        PoolConfig after = before.with(Map.of(key, value));
        return Stream.of(PartKind.values())
                .filter(kind -> !PartSettings.of(before, kind).equals(PartSettings.of(after, kind)))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "queue, array, QUEUE",
        "queue.capacity, 9, QUEUE",
        "queue.depth, 9, QUEUE",
        "policy.timeout, 1s, POLICY",
        "name, other, FACTORY",
        "factory.daemon, true, FACTORY",
        "context, mdc, CONTEXT"
    })
    void aChangeTouchesOnlyItsOwnPart(String key, String value, PartKind part) {
        assertThat(changedBy(BASE, key, value)).containsExactly(part);
    }

    @Test
    void otherChangesTouchNoPart() {
        assertThat(changedBy(BASE, "core", 77)).isEmpty();
        assertThat(changedBy(BASE, "queueTimeout", "1s")).isEmpty();
        assertThat(changedBy(BASE.with(Map.of("factory.prefix", "p")), "name", "other"))
                .isEmpty();
    }

    @Test
    void readsTypedValuesUnderAnySpelling() {
        assertThat(queue("QUEUE.MAX-AGE", "5m").duration("maxAge", Duration.ZERO))
                .hasMinutes(5);
        assertThat(queue("queue.strict", "True").flag("strict", false)).isTrue();
        assertThat(queue("queue.label", "Night Shift # late").text("label", "")).isEqualTo("Night Shift");
        assertThat(queue("queue.lanes", 3).integer("depth", 7, 0, 9)).isEqualTo(7);
    }

    @Test
    void aBadValueIsRefusedUnderItsFullKey() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue("queue.maxdepth", 10).integer("maxDepth", 1, 1, 9))
                .withMessage("queue.maxDepth=10: expected a whole number from 1 to 9");
    }

    @Test
    void anUndeclaredKeyIsRefusedWithTheNearest() {
        Fake provider = new Fake("mine", Set.of("maxDepth"), PartSettings::capacity);
        assertThat(queue("queue.max-depth", 1).create(provider)).isEqualTo(4096);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue("queue.maxdepht", 1).create(provider))
                .withMessageContainingAll("queue.maxdepht=1", "did you mean queue.maxDepth?");
    }

    @Test
    void aNullPartIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> queue("core", 1).create(new Fake("mine", Set.of(), settings -> null)))
                .withMessageContainingAll("queue=mine", "returned null");
    }

    @Test
    void eachPropagatorSeesOnlyItsOwnKeys() {
        PartSettings settings = PartSettings.of(
                BASE.with(Map.of("context", "my-mdc,trace", "context.my-mdc.keys", "user")), PartKind.CONTEXT);
        assertThat(settings.create(new Fake("my-mdc", Set.of("keys"), own -> own.text("keys", "all"))))
                .isEqualTo("user");
        assertThat(settings.create(new Fake("trace", Set.of(), own -> own.text("keys", "all"))))
                .isEqualTo("all");
    }

    @Test
    void aMissingPartSuggestsTheNearestOnlyIfOneIsNear() {
        List<String> queues = List.of("linked", "array");
        assertThat(PartSettings.missing(PartKind.QUEUE, "lnked", queues))
                .hasMessage("queue=lnked: there is no such queue; did you mean linked? available: array, linked");
        assertThat(PartSettings.missing(PartKind.QUEUE, "kafka", queues))
                .hasMessage("queue=kafka: there is no such queue; available: array, linked");
    }

    @Test
    void aPartsNameFromAnotherLibraryIsPointedToOurs() {
        List<String> policies = List.of("abort", "block", "caller-runs");
        assertThat(PartSettings.missing(PartKind.POLICY, "run", policies))
                .hasMessageContaining("did you mean caller-runs?");
        assertThat(PartSettings.missing(
                        PartKind.POLICY, "java.util.concurrent.threadpoolexecutor$abortpolicy", policies))
                .hasMessageContaining("did you mean abort?");
    }
}
