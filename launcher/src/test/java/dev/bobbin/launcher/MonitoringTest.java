package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.launcher.inside.Endpoints;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
    @ValueSource(strings = {"", "http", "-1", "65536", "99999999999", ":80", "::1:80", "10.0.0.1"})
    void whatIsNoPortIsRefusedByName(String port) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> parse("--prometheus=" + port))
                .withMessageContainingAll("--prometheus", "'" + port + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "--prometheus, 127.0.0.1, 9464",
        "--prometheus=80, 127.0.0.1, 80",
        "--prometheus=0.0.0.0:80, 0.0.0.0, 80",
        "--prometheus=[::1]:0, [::1], 0",
        "--prometheus=pod-7.shop:9464, pod-7.shop, 9464"
    })
    void prometheusIsOnLoopbackUnlessAnAddressIsNamed(String arg, String host, String port) {
        assertThat(parse(arg).frameworkProperties())
                .containsEntry(Endpoints.PROMETHEUS_HOST, host)
                .containsEntry(Endpoints.PROMETHEUS_PORT, port)
                .containsKey(Endpoints.PROMETHEUS_PASSWORD_FILE);
    }

    @Test
    void theConsoleTakesNoAddress() {
        assertThatIllegalArgumentException().isThrownBy(() -> parse("--console=0.0.0.0:80"));
    }

    @Test
    void theDemoRefusesThem() {
        assertThatIllegalArgumentException().isThrownBy(() -> parse("--console", "demo"));
    }

    private static Options parse(String... args) {
        return Options.parse(List.of(args), Path.of("home"));
    }
}
