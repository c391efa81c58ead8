package dev.bobbin.spi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.Outcome;
import dev.bobbin.api.PoolReport;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RenderTest {
    @ParameterizedTest
    @CsvSource({
        "0, 0s",
        "7, 7ns",
        "999, 999ns",
        "1000, 1us",
        "12345678, 12.3ms",
        "999600, 1ms",
        "4500000000, 4.5s",
        "125000000000, 2m05s",
        "11220000000000, 3h07m",
        "9223372036854775807, 2562047h47m"
    })
    void durationsHaveAboutThreeFigures(long nanos, String text) {
        assertThat(Render.duration(Duration.ofNanos(nanos))).isEqualTo(text);
    }

    @Test
    void plainTextCannotSteerATerminalOrStartALine() {
        assertThat(Render.plain("a\033[2J\r\nb\u009b\u202e\u2028"))
                .isEqualTo("a\\u001b[2J\\r\\nb\\u009b\\u202e\\u2028");
    }

    @Test
    void plainTextKeepsOtherScriptsAndEmoji() {
        assertThat(Render.plain("订单 😀 $1 \\ <b>")).isEqualTo("订单 😀 $1 \\ <b>");
    }

    @Test
    void aRecordBecomesAnObjectInTheOrderOfItsComponents() {
        PoolReport.StuckTask task =
                new PoolReport.StuckTask("T", "t-1", Duration.ofMillis(1500), "", List.of("a", "b"), 7);

        assertThat(Render.json(task))
                .isEqualTo(
                        "{\"task\":\"T\",\"thread\":\"t-1\",\"age\":1.5,\"owner\":\"\",\"stack\":[\"a\",\"b\"],\"id\":7}");
    }

    @Test
    void jsonHasAFormForEveryValueInAReport() {
        List<Object> values =
                Arrays.asList(null, true, 3L, Double.NaN, Instant.EPOCH, new Thread("w"), Map.of(Outcome.RAN, 1));

        assertThat(Render.json(values)).isEqualTo("[null,true,3,null,\"1970-01-01T00:00:00Z\",\"w\",{\"RAN\":1}]");
    }

    @Test
    void aTreeHoldsOnlyWhatAnyJsonLibraryKnows() {
        Object tree = Render.tree(Map.of(Outcome.RAN, List.of(new Thread("w"), Duration.ofSeconds(60), 3)));

        assertThat(tree).isEqualTo(Map.of("RAN", List.of("w", BigDecimal.valueOf(60), 3)));
    }

    @Test
    void jsonStringsAreSafeInAPageAndOnATerminal() {
        assertThat(Render.json("</script>\"\\\033\n")).isEqualTo("\"\\u003c/script\\u003e\\\"\\\\\\u001b\\n\"");
    }
}
