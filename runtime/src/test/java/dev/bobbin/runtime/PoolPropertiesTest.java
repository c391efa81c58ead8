package dev.bobbin.runtime;

import static dev.bobbin.runtime.PoolProperties.FILE_KEY;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PoolPropertiesTest {
    private static final String PID = "dev.bobbin.pool.4f2a";
    private static final String FILE = "file:/etc/dev.bobbin.pool-orders.cfg";

    @ParameterizedTest
    @CsvSource({
        "dev.bobbin.pool-orders.cfg, orders",
        "dev.bobbin.pool~late-orders.config, late-orders",
        "dev.bobbin.pool-orders.cfg.json, orders",
        "dev.bobbin.pool~a.b.json, a.b",
        "dev.bobbin.pool-two%20words.cfg, two words"
    })
    void aFileNamesItsPool(String file, String name) {
        assertThat(PoolProperties.parse(PID, Map.of(FILE_KEY, "file:/etc/" + file, "core", 1))
                        .name())
                .isEqualTo(name);
    }

    @Test
    void aPoolWithNoNameIsInvalid() {
        assertThat(PoolProperties.read(PID, Map.of("core", 1)).error()).contains("no name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"openhab.servicecontext", "configuration.cleaner.ignore", ".secret", "service.ranking"})
    void aHostsKeyIsNeitherRefusedNorShown(String key) {
        PoolProperties properties = PoolProperties.read(PID, Map.of("name", "orders", key, "true"));

        assertThat(properties.error()).isEmpty();
        assertThat(properties.given()).containsOnlyKeys("name");
    }

    @Test
    void aFormsBlankFieldsAreLeftOutEvenOnceTheHostHasWrittenThemToAFile() {
        Map<String, Object> form = new HashMap<>(Map.of("name", "orders", "core", "3"));
        List.of("max", "preset", "waitRatio", "queue.aging", "policy.timeout", "factory.stackSize")
                .forEach(field -> form.put(field, ""));
        assertThat(PoolProperties.read(PID, form).stored()).containsOnlyKeys("name", "core");

        form.put(FILE_KEY, FILE);

        assertThat(PoolProperties.parse(PID, form).stated()).containsOnlyKeys("name", "core");
    }

    @Test
    void aCommentAfterAByteOrderMarkIsNotAmongAnInvalidPoolsSettings() {
        assertThat(PoolProperties.read(PID, Map.of(FILE_KEY, FILE, "\uFEFF#", "Orders", "core", "x"))
                        .stored())
                .containsOnlyKeys("core");
    }

    @Test
    void anEmptyValueInAFileIsAMistake() {
        assertThat(PoolProperties.read(PID, Map.of(FILE_KEY, FILE, "core", "3", "max", ""))
                        .error())
                .contains("max", "empty");
    }

    @ParameterizedTest
    @ValueSource(strings = {"bücher", "voilà", "订单", "заказы"})
    void textIsTheSameWhicheverEncodingTheHostReadsFilesIn(String text) {
        for (String read : List.of(text, new String(text.getBytes(UTF_8), ISO_8859_1))) {
            assertThat(PoolProperties.parse(
                                    PID,
                                    Map.of(
                                            FILE_KEY,
                                            FILE,
                                            "factory.prefix",
                                            read,
                                            "owner." + read + ".maxThreads",
                                            "1"))
                            .stated())
                    .containsEntry("factory.prefix", text)
                    .containsKey("owner." + text + ".maxThreads");
        }
    }
}
