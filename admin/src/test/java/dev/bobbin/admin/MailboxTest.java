package dev.bobbin.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private final Queue<Runnable> deliveries = new ArrayDeque<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Long> heard = new ArrayList<>();

    @Test
    void eventsArriveInOrderThroughOneDeliveryAtATime() {
        Mailbox mailbox = mailbox(event -> heard.add(event.count()));

        post(mailbox, 3);
        assertThat(heard).isEmpty();
        assertThat(deliveries).hasSize(1);
        deliveries.remove().run();
        post(mailbox, 1);
        deliveries.remove().run();

        assertThat(heard).containsExactly(0L, 1L, 2L, 0L);
    }

    @Test
    void aListenerThatFallsTooFarBehindLosesTheOldestWithOneWarning() {
        post(mailbox(event -> heard.add(event.count())), Mailbox.CAPACITY + 5);
        deliveries.remove().run();

        assertThat(heard).hasSize(Mailbox.CAPACITY).startsWith(5L);
        assertThat(warnings).singleElement().asString().contains("loses the oldest");
    }

    @Test
    void aListenerThatKeepsThrowingHearsEverythingAndIsLoggedOnce() {
        post(
                mailbox(event -> {
                    heard.add(event.count());
                    throw new AssertionError("broken\n");
                }),
                2);
        deliveries.remove().run();

        assertThat(heard).containsExactly(0L, 1L);
        assertThat(warnings).containsExactly("threw java.lang.AssertionError: broken\\n");
    }

    @Test
    void aListenerThatHasLeftHearsNoMore() {
        Mailbox mailbox = mailbox(event -> heard.add(event.count()));
        post(mailbox, 1);
        mailbox.close();
        post(mailbox, 1);
        deliveries.remove().run();

        assertThat(heard).isEmpty();
    }

    private Mailbox mailbox(PoolEventListener listener) {
        return new Mailbox(listener, deliveries::add, warnings::add);
    }

    private static void post(Mailbox mailbox, int events) {
        LongStream.range(0, events)
                .forEach(number -> mailbox.post(Events.of("p", PoolEvent.Kind.REJECTING, "", number, List.of())));
    }
}
