package dev.bobbin.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NameClaimsTest {
    private final List<String> told = new ArrayList<>();
    private final NameClaims<String> names = new NameClaims<>(told::add);

    @Test
    void aNamePassesToTheNextInLineAndAllWhoWaitAreTold() {
        List.of("first", "second", "third", "first").forEach(claimant -> names.claim(claimant, "orders"));
        assertThat(names.holder("orders")).contains("first");

        names.keepOnly("first", Set.of());

        assertThat(names.holder("orders")).contains("second");
        assertThat(told).containsExactly("second", "third");
    }

    @Test
    void oneWhoOnlyWaitedLeavesUnnoticed() {
        names.claim("first", "orders");
        names.claim("second", "orders");
        names.claim("second", "billing");

        names.keepOnly("second", Set.of("billing"));

        assertThat(names.holder("orders")).contains("first");
        assertThat(names.holder("billing")).contains("second");
        assertThat(told).isEmpty();
    }
}
