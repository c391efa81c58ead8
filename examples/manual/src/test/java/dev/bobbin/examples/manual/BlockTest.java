package dev.bobbin.examples.manual;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BlockTest {
    private final Block block = new Block("page.md", 1, "java", "a();\n  b();\n");

    @Test
    void findsEachFenceWithItsLanguageAndLine() {
        assertThat(Block.allIn("page.md", "# Title\n```\nplain\n```\n- item\n  ```java\n  a();\n  ```\n"))
                .containsExactly(new Block("page.md", 2, "", "plain\n"), new Block("page.md", 6, "java", "  a();\n"));
    }

    @Test
    void matchesWhateverTheIndentation() {
        assertThat(block.appearsIn("{\n    a();\n\n    b();\n}")).isTrue();
    }

    @Test
    void doesNotMatchLinesThatAreApartOrCommentedOut() {
        assertThat(block.appearsIn("a();\nc();\nb();")).isFalse();
        assertThat(block.appearsIn("// a();\nb();")).isFalse();
    }
}
