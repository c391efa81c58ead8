package dev.bobbin.itests.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Constants;
import org.osgi.framework.Version;
import org.osgi.framework.VersionRange;

/** Every bundle accepts the oldest hosts that the manual names. A newer dependency would raise its ranges unnoticed. */
class FloorsIT {
    @ParameterizedTest
    @CsvSource({
        "org.osgi.framework, 1.9",
        "org.osgi.service.log, 1.4",
        "org.osgi.service.cm, 1.6",
        "jakarta.servlet, 5.0",
        "jakarta.servlet, 6.1",
        "io.micrometer.core.instrument, 1.13",
        "io.micrometer.context, 1.1.4"
    })
    void everyImportAccepts(String packageName, String version) throws IOException {
        Pattern clause = Pattern.compile("(?:^|,)" + Pattern.quote(packageName) + ";version=\"(.*?)\"");

        assertThat(headers(Constants.IMPORT_PACKAGE)
                        .flatMap(header -> clause.matcher(header).results()))
                .isNotEmpty()
                .allMatch(range -> new VersionRange(range.group(1)).includes(new Version(version)));
    }

    @Test
    void noBundleNeedsAServletContractOrMoreThanDeclarativeServices14() throws IOException {
        assertThat(headers(Constants.REQUIRE_CAPABILITY))
                .noneMatch(header -> header.contains("osgi.contract"))
                .filteredOn(header -> header.contains("osgi.extender=osgi.component"))
                .isNotEmpty()
                .allMatch(header -> header.matches(".*osgi.component\\)\\(version>=1\\.[0-4]\\..*"));
    }

    /** Returns one header of each of Bobbin's bundles but two that belong to the launcher, which brings its own host. */
    private static Stream<String> headers(String name) throws IOException {
        List<String> headers = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (entry.matches(".*bobbin-(?!launcher|prometheus|itests)[^/\\\\]*\\.jar")) {
                try (JarFile jar = new JarFile(entry)) {
                    Attributes manifest = jar.getManifest().getMainAttributes();
                    headers.add(Objects.toString(manifest.getValue(name), ""));
                }
            }
        }
        return headers.stream();
    }
}
