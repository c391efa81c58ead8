package dev.bobbin.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class TopTest {
    private final ByteArrayOutputStream screen = new ByteArrayOutputStream();

    @Test
    void enterStopsItAndLeavesTheNextCommandUnread() throws Exception {
        ByteArrayInputStream keyboard = new ByteArrayInputStream("q\npool:list\n".getBytes(UTF_8));

        Top.live(List::of, keyboard, new PrintStream(screen, true, UTF_8));

        assertThat(keyboard).hasContent("pool:list\n");
        assertThat(screen.toString(UTF_8)).contains("No pool is running.", "Press Enter to stop.");
    }

    @Test
    void theEndOfInputStopsItWithLineWrappingBackOn() throws Exception {
        Top.live(List::of, new ByteArrayInputStream(new byte[0]), new PrintStream(screen, true, UTF_8));

        assertThat(screen.toString(UTF_8)).endsWith("\033[?7h");
    }
}
