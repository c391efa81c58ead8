package dev.bobbin.shell;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArgumentsTest {
    @Test
    void optionsMayStandAnywhere() {
        Arguments arguments = of("orders", "--json", "core=4", "factory.prefix=a=b", "max=");

        assertThat(arguments.json()).isTrue();
        assertThat(arguments.name()).isEqualTo("orders");
        assertThat(arguments.settings())
                .containsExactly(entry("core", "4"), entry("factory.prefix", "a=b"), entry("max", ""));
    }

    @Test
    void aNameMayLookLikeAnOptionAfterTwoDashes() {
        assertThat(of("--", "--json").onlyName()).isEqualTo("--json");
    }

    @ParameterizedTest
    @CsvSource({
        "--json, the pool's name is missing",
        "orders --jsno, unknown option --jsno",
        "orders core, expected KEY=VALUE",
        "orders =4, expected KEY=VALUE",
        "orders keepAlive=1s KEEP-ALIVE=2s, KEEP-ALIVE is given twice"
    })
    void misuseIsNamedAlongWithTheUsage(String line, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> {
                    Arguments arguments = of(line.split(" ", -1));
                    arguments.name();
                    arguments.settings();
                })
                .withMessageContaining(problem)
                .withMessageEndingWith("usage: pool:set NAME KEY=VALUE... [--json]");
    }

    private static Arguments of(String... words) {
        return new Arguments(Usage.SET, words);
    }
}
