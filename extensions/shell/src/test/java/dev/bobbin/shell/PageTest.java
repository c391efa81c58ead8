package dev.bobbin.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PageTest {
    @Test
    void columnsAlignLeftOrRight() {
        Page page = new Page().table("NAME|>N", List.of(List.of("a", 100), List.of("longer", 2)), row -> row);

        assertThat(page.lines()).containsExactly("NAME      N", "a       100", "longer    2");
    }

    @Test
    void wideCharactersTakeTwoCellsAndCombiningMarksNone() {
        Page page = new Page().table("NAME|X", List.of("订单池", "e\u0301", "😀"), name -> List.of(name, "x"));

        assertThat(page.lines()).containsExactly("NAME    X", "订单池  x", "e\u0301       x", "😀      x");
    }

    @Test
    void controlCharactersAreEscapedBeforeTheyAreMeasured() {
        Page page = new Page()
                .table("A|B", List.of("\033\n"), cell -> List.of(cell, "b"))
                .line("\007");

        assertThat(page.lines()).containsExactly("A         B", "\\u001b\\n  b", "\\u0007");
    }

    @Test
    void oneHugeCellDoesNotWidenEveryRow() {
        Page page = new Page().table("A|B", List.of("x".repeat(255), "y"), cell -> List.of(cell, "b"));

        assertThat(page.lines().get(1)).isEqualTo("x".repeat(255) + "  b");
        assertThat(page.lines().get(2)).hasSizeLessThan(80);
    }

    @Test
    void aTableThatIsCutShortSaysSo() {
        Page page = new Page().table("N", List.of(1, 2, 3), 1, List::of);

        assertThat(page.lines()).containsExactly("N", "1", "... and 2 more");
    }
}
