package dev.bobbin.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Settings as people save them, and as frameworks deliver them, mean what a clean file means. */
class ConfigSpellingTest {
    private static final String CLEAN = "core=4\nkeepAlive=90s\nprestart=true\npolicy=caller-runs\n";

    private static PoolConfig read(String file, Charset readAs) throws IOException {
        return read(file.getBytes(StandardCharsets.UTF_8), readAs);
    }

    private static PoolConfig read(byte[] file, Charset readAs) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(new String(file, readAs)));
        Map<String, Object> settings = new HashMap<>();
        properties.forEach((key, value) -> settings.put((String) key, value));
        return PoolConfig.parse(settings);
    }

    private static PoolConfig read(String file) throws IOException {
        return read(file, StandardCharsets.UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# orders, by night: slow\n", "#orders\n", "! note\n", "\r\n", "  ", " # indented\n"})
    void aByteOrderMarkMayStandBeforeAnyFirstLine(String start) throws IOException {
        assertThat(read("\uFEFF" + start + CLEAN)).isEqualTo(read(CLEAN));
        assertThat(read("\uFEFF" + start + CLEAN, StandardCharsets.ISO_8859_1)).isEqualTo(read(CLEAN));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "  \n", "\t\n", "\u00a0\n", "\u3000\n", " # why\n", "\t#why # not\r\n", "#why\n"})
    void aLineMayEndInSpaceOrAComment(String end) throws IOException {
        assertThat(read(CLEAN.replace("\n", end))).isEqualTo(read(CLEAN));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void aFileInUtf16IsRefusedWithThatCause(String encoding) {
        for (String start : List.of("", "\uFEFF", "\uFEFF\r\n", "\uFEFF# orders\r\n")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> read((start + CLEAN).getBytes(encoding), StandardCharsets.UTF_8))
                    .withMessageContainingAll("UTF-16", "save the file as UTF-8");
        }
    }

    @Test
    void bytesThatAreNotUtf8MayStandInACommentButNotInAName() throws IOException {
        byte[] inComments = ("# Größe\nmax=4 # Größe\n" + CLEAN).getBytes(StandardCharsets.ISO_8859_1);
        byte[] inName = "name=Größe".getBytes(StandardCharsets.ISO_8859_1);

        assertThat(read(inComments, StandardCharsets.UTF_8)).isEqualTo(read(CLEAN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> read(inName, StandardCharsets.UTF_8))
                .withMessageContainingAll("name=Gr", "save the file as UTF-8");
    }

    @Test
    void keysAndWordsIgnoreCaseInEveryLocale() throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr"));
        try {
            assertThat(read("CORE = 4\nKEEP-ALIVE: 90S\npre_start=True\nPOLICY=Caller-Runs\nTIMING=SAMPLED"))
                    .isEqualTo(read(CLEAN));
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void twoSpellingsOfOneKeyMayAgree() throws IOException {
        assertThat(read(CLEAN + "keep_alive=90s")).isEqualTo(read(CLEAN));
    }

    @Test
    void aNameKeepsItsCaseAndItsScript() throws IOException {
        assertThat(read("name=订单 Pool#2 # the second").name()).isEqualTo("订单 Pool#2");
    }

    @Test
    void typedValuesMeanTheirText() throws IOException {
        for (Object four : List.of(4, 4L, (short) 4, 4.0, 4f, '4', new int[] {4}, new String[] {"4 "}, List.of(4L))) {
            assertThat(PoolConfig.parse(Map.of(
                            "core",
                            four,
                            "keepAlive",
                            Duration.ofSeconds(90),
                            "prestart",
                            true,
                            "policy",
                            "caller-runs")))
                    .isEqualTo(read(CLEAN));
        }
    }

    @Test
    void onlyAListSettingTakesSeveralValues() {
        assertThat(PoolConfig.parse(Map.of("context", new String[] {"MDC", " trace", "mdc"}))
                        .context())
                .containsExactly("mdc", "trace");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PoolConfig.parse(Map.of("name", List.of("a", "b"))))
                .withMessage("name=a,b: expected one value, not 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "service.pid",
                "service.factoryPid",
                "service.bundleLocation",
                "felix.fileinstall.filename",
                "component.id",
                "objectClass",
                ".private",
                "openhab.servicecontext",
                "configuration.cleaner.ignore",
                ":configurator:ranking",
                "_felix_.cm.newConfiguration",
                "org.apache.karaf.features.configKey"
            })
    void theFrameworksKeysArePassedOver(String key) {
        assertThat(PoolConfig.isHostKey(key)).isTrue();
        assertThat(PoolConfig.parse(Map.of(key, "", "core", 4))).isEqualTo(PoolConfig.parse(Map.of("core", 4)));
    }
}
