package dev.bobbin.api;

import static dev.bobbin.api.PoolConfig.UNBOUNDED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OwnerLimitsTest {
    private static PoolConfig parse(String... lines) {
        PoolConfig config = PoolConfig.parse(Stream.of(lines)
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
        assertThat(PoolConfig.parse(config.toMap())).isEqualTo(config);
        return config;
    }

    @Test
    void nobodyIsLimitedByDefault() {
        PoolConfig config = parse("core=4");
        assertThat(config.limitsOwners()).isFalse();
        assertThat(config.ownerMaxThreads("a")).isEqualTo(UNBOUNDED);
        assertThat(config.ownerMaxQueued("a")).isEqualTo(UNBOUNDED);
        assertThat(parse("core=4", "owner.maxThreads=none", "owner.maxQueued=Unbounded"))
                .isEqualTo(config);
    }

    @Test
    void aNamedLimitOverridesTheGeneralOneAndTheEmptyOwnerHasNone() {
        PoolConfig config =
                parse("owner.maxThreads=2", "owner.maxQueued=0", "owner.a.maxThreads=5", "owner.b.maxQueued=none");
        assertThat(config.limitsOwners()).isTrue();
        assertThat(Stream.of("a", "b", "").map(config::ownerMaxThreads)).containsExactly(5, 2, UNBOUNDED);
        assertThat(Stream.of("a", "b", "").map(config::ownerMaxQueued)).containsExactly(0, UNBOUNDED, UNBOUNDED);
    }

    @ParameterizedTest
    @CsvSource({"25%, 2, 2500", "100 %, 10, 10000", "0.57%, 1, 57", "0.001%, 1, 1"})
    void aPercentageIsRoundedDownButNotToZero(String percent, int threads, int queued) {
        PoolConfig config =
                parse("core=10", "queue.capacity=10000", "owner.maxThreads=" + percent, "owner.maxQueued=" + percent);
        assertThat(config.ownerMaxThreads("a")).isEqualTo(threads);
        assertThat(config.ownerMaxQueued("a")).isEqualTo(queued);
    }

    @Test
    void aPercentageFollowsAChangeOfItsWhole() {
        PoolConfig config = parse("core=8", "owner.maxThreads=50%").with(Map.of("core", 20));
        assertThat(config.ownerMaxThreads("a")).isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({
        "com.Acme.order-desk_2, COM.ACME.ORDER-DESK_2",
        "订单, 订单",
        "ΟΔΟΣ, οδος",
        "İzmir, İZMİR",
        "maxQueued, maxqueued"
    })
    void aNameIsMatchedIgnoringCaseOnly(String written, String owner) {
        PoolConfig config = parse("Owner." + written + ".max-threads=3");
        assertThat(config.ownerMaxThreads(owner)).isEqualTo(3);
        assertThat(config.ownerMaxThreads(owner + "-")).isEqualTo(UNBOUNDED);
    }

    @Test
    void theNameMayComeLast() {
        assertThat(parse("owner.maxThreads.com.Acme=3")).isEqualTo(parse("owner.com.acme.maxThreads=3"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("owner.maxThreads.a=3", "owner.A.maxThreads=4"))
                .withMessageContaining("the same key is also given");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "owner.maxThreads=0",
                "owner.maxThreads=many",
                "owner.a.maxQueued=-1",
                "owner.maxThreads=0%",
                "owner.maxThreads=101%",
                "owner.maxQueued=%",
                "owner..maxThreads=1",
                "owner.a.maxThread=1"
            })
    void aBadLimitIsRefusedByName(String line) {
        assertThatIllegalArgumentException().isThrownBy(() -> parse(line)).withMessageStartingWith(line + ": ");
    }

    @Test
    void aPercentageOfSomethingUnboundedIsRefusedWithThatCause() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("preset=cached", "owner.maxThreads=10%"))
                .withMessageContainingAll("owner.maxThreads=10%", "max=unbounded");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("preset=fixed", "owner.a.maxQueued=10%"))
                .withMessageContainingAll("owner.a.maxQueued=10%", "queue.capacity=unbounded");
    }

    @Test
    void aTypedChangeIsTheSameAsAWrittenOne() {
        PoolConfig changed = parse("core=4", "policy=block", "policy.timeout=1s").toBuilder()
                .policy("abort")
                .ownerMaxThreads(2)
                .ownerMaxQueued("Com.Acme", 0)
                .build();
        assertThat(changed).isEqualTo(parse("core=4", "owner.maxThreads=2", "owner.com.acme.maxQueued=0"));
    }
}
