package dev.bobbin.admin.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.felix.fileinstall.shaded.util.properties.TypedProperties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTextTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void commentsSpacingAndLineEndingsStay(String ending) {
        String before = "# Orders\n\n! core=9\n  core = 2  # one for each disk\nmax:${env:MAX}\n";
        String after = "# Orders\n\n! core=9\n  core = 8  # one for each disk\nmax:${env:MAX}\npolicy=block\n";

        assertThat(edit(edit(before.replace("\n", ending), "core", "8"), "policy", "block"))
                .isEqualTo(after.replace("\n", ending));
    }

    @Test
    void aKeyIsFoundUnderAnySpellingAndKeepsIt() {
        assertThat(edit("KEEP-ALIVE=1s\n", "keep_alive", "2s")).isEqualTo("KEEP-ALIVE=2s\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"my tenant", "a:b=c", "bücher", "订单"})
    void aKeyThatNamesAnOwnerIsFoundAgain(String owner) throws IOException {
        String key = "owner." + owner + ".maxThreads";
        for (Charset charset : List.of(UTF_8, ISO_8859_1)) {
            byte[] set = new ConfigText(new byte[0], charset).edited(Edit.of(Map.of(key, "1")));

            assertThat(readByFileInstall(new String(set, charset))).isEqualTo(Map.of(key, "1"));
            assertThat(new ConfigText(set, charset).edited(Edit.of(Map.of(key, ""))))
                    .isEmpty();
        }
    }

    @Test
    void aKeyIsFoundAsPeopleWriteIt() {
        assertThat(edit("owner.my\\ tenant.maxThreads = 1\n", "owner.my tenant.maxThreads", "2"))
                .isEqualTo("owner.my\\ tenant.maxThreads = 2\n");
    }

    @Test
    void aByteOrderMarkStaysInFront() {
        assertThat(edit("\uFEFFcore=1\nmax=2\n", "core", "2")).isEqualTo("\uFEFFcore=2\nmax=2\n");
        assertThat(edit("\uFEFFcore=1\nmax=2\n", "core", "")).isEqualTo("\uFEFFmax=2\n");
    }

    @Test
    void everyCopyOfARepeatedKeyChanges() {
        assertThat(edit("core=1\ncore=2\n", "core", "3")).isEqualTo("core=3\ncore=3\n");
    }

    @Test
    void aRemovedKeyLeavesItsCommentBehind() {
        assertThat(edit("core=1 # why\nmax=2\n", "core", "")).isEqualTo("# why\nmax=2\n");
    }

    @Test
    void aNewKeyStartsALineOfItsOwn() {
        assertThat(edit("# a\r\ncore=1", "max", "2")).isEqualTo("# a\r\ncore=1\r\nmax=2\r\n");
    }

    @Test
    void aKeyWithoutAValueGetsOne() {
        assertThat(edit("core\n", "core", "1")).isEqualTo("core=1\n");
        assertThat(edit("core= # fill in\n", "core", "1")).isEqualTo("core= 1 # fill in\n");
    }

    @Test
    void aContinuedValueIsOneValue() {
        String file = "context=a,\\\n  core=b\n# not continued \\\nmax=2\n";

        assertThat(edit(file, "context", "c")).isEqualTo("context=c\n# not continued \\\nmax=2\n");
        assertThat(edit(file, "core", "1")).isEqualTo(file + "core=1\n");
        assertThat(edit(file, "max", "3")).endsWith("\\\nmax=3\n");
    }

    @Test
    void bytesThatAreWrongForTheEncodingSurvive() {
        byte[] edited =
                new ConfigText("# Größe\ncore=1\n".getBytes(ISO_8859_1), UTF_8).edited(Edit.of(Map.of("core", "2")));

        assertThat(edited).isEqualTo("# Größe\ncore=2\n".getBytes(ISO_8859_1));
    }

    @Test
    void aTypedFileStaysTyped() throws IOException {
        assertThat(readByFileInstall(edit("core=I\"4\"\n", "max", "8"))).isEqualTo(Map.of("core", 4, "max", "8"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"订单 😀", "Größe", "C:\\new\\{x}\\", "${user.home}", "\"quoted\"", "[a]", "a=b:c", "a\nmax=1"})
    void fileInstallReadsBackWhatWasWritten(String value) throws IOException {
        for (Charset charset : List.of(UTF_8, ISO_8859_1)) {
            for (String file : List.of("", "name=old\n", "name=\"old\"\n")) {
                byte[] edited = new ConfigText(file.getBytes(charset), charset).edited(Edit.of(Map.of("name", value)));

                assertThat(readByFileInstall(new String(edited, charset)))
                        .as("%s in %s", file, charset)
                        .isEqualTo(Map.of("name", value));
            }
        }
    }

    private static String edit(String file, String key, String value) {
        return new String(new ConfigText(file.getBytes(UTF_8), UTF_8).edited(Edit.of(Map.of(key, value))), UTF_8);
    }

    private static Map<String, Object> readByFileInstall(String file) throws IOException {
        TypedProperties properties = new TypedProperties();
        properties.load(new StringReader(file));
        return Map.copyOf(properties);
    }
}
