package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MonitoringTest {
    private static final String PASSWORD = "felix.webconsole.password";

    @Test
    void aPlainStartGetsNothing() {
        assertThat(parse().optionalFolders()).isEmpty();
        assertThat(parse().frameworkProperties()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--console", "--with console"})
    void theConsoleIsOnLoopbackWithANewPasswordHoweverItIsAskedFor(String args) {
        Map<String, String> properties = parse(args.split(" ")).frameworkProperties();

        assertThat(properties).containsEntry("org.apache.felix.http.host", "127.0.0.1");
        assertThat(properties.get(PASSWORD))
                .hasSize(32)
                .isNotEqualTo(parse(args.split(" ")).frameworkProperties().get(PASSWORD));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "http", "-1", "65536", "99999999999", "0.0.0.0:80"})
    void whatIsNoPortIsRefusedByName(String port) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("--prometheus=" + port))
                .withMessageContainingAll("--prometheus", "'" + port + "'");
    }

    @Test
    void theDemoRefusesThem() {
        assertThatIllegalArgumentException().isThrownBy(() -> parse("--console", "demo"));
    }

    private static Options parse(String... args) {
        return Options.parse(List.of(args), Path.of("home"));
    }
}
