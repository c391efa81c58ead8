package dev.bobbin.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.bobbin.api.PoolConfig;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the README and the pages in docs/ to the code. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern COMPILED = Pattern.compile(".*/src/(main|test)/java/.*\\.java");
    private static final Pattern LOCAL_LINK = Pattern.compile("]\\(([^:#)]+)[#)]");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}]*}");
    private static final List<String> SOURCES = new ArrayList<>();

    @BeforeAll
    static void readSources() throws IOException {
        readSources(ROOT.toFile());
    }

    private static void readSources(File folder) throws IOException {
        for (File file : folder.listFiles()) {
            if (file.isDirectory() && !file.getName().matches("target|\\..*")) {
                readSources(file);
            } else if (COMPILED.matcher(file.toURI().getPath()).matches()) {
                SOURCES.add(Files.readString(file.toPath()));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("javaBlocks")
    void aJavaExampleIsCodeThatTheBuildCompiles(Block block) {
        assertThat(SOURCES.stream().anyMatch(block::appearsIn))
                .as("%s is in a source file:%n%s", block, block.text())
                .isTrue();
    }

    @ParameterizedTest
    @MethodSource("propertiesBlocks")
    void aPropertiesExampleIsAPoolsSettings(Block block) throws IOException {
        Properties file = new Properties();
        // A variable's value is not known here; 1 is a valid count and a valid name.
        file.load(new StringReader(VARIABLE.matcher(block.text()).replaceAll("1")));
        Map<String, String> settings = new HashMap<>();
        file.stringPropertyNames().forEach(key -> settings.put(key, file.getProperty(key)));

        assertThatNoException().as(block.toString()).isThrownBy(() -> PoolConfig.parse(settings, "example"));
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        Stream<Path> targets =
                LOCAL_LINK.matcher(Files.readString(page)).results().map(link -> page.resolveSibling(link.group(1)));

        assertThat(targets.filter(Files::notExists))
                .as("broken links in %s", page)
                .isEmpty();
    }

    static List<Block> javaBlocks() throws IOException {
        return blocks("java");
    }

    static List<Block> propertiesBlocks() throws IOException {
        return blocks("properties");
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(ROOT);
                Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    private static List<Block> blocks(String language) throws IOException {
        List<Block> blocks = new ArrayList<>();
        for (Path page : pages()) {
            blocks.addAll(Block.allIn(ROOT.relativize(page).toString(), Files.readString(page)));
        }
        return blocks.stream()
                .filter(block -> block.language().equals(language))
                .toList();
    }
}
