package dev.bobbin.admin.internal;

import static dev.bobbin.admin.internal.Watched.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
    private final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    private final Queue<Long> heard = new ConcurrentLinkedQueue<>();
    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private volatile boolean outOfThreads;

    @Test
    void eventsArriveInOrderOnAThreadThatEndsWhenThereAreNone() {
        post(mailbox(event -> heard.add(event.count())), 3);

        until(() -> threads.stream().noneMatch(Thread::isAlive));
        assertThat(heard).containsExactly(0L, 1L, 2L);
    }

    @Test
    void eventsWaitWhileNoThreadCanBeStarted() {
        Mailbox mailbox = mailbox(event -> heard.add(event.count()));
        outOfThreads = true;
        post(mailbox, 2);
        assertThat(mailbox.resume()).isFalse();

        outOfThreads = false;

        assertThat(mailbox.resume()).isTrue();
        until(() -> heard.size() == 2);
        assertThat(heard).containsExactly(0L, 1L);
    }

    @Test
    void aListenerThatFallsTooFarBehindLosesTheOldestWithOneWarning() {
        Mailbox mailbox = mailbox(event -> heard.add(event.count()));
        outOfThreads = true;
        post(mailbox, Mailbox.CAPACITY + 5);
        outOfThreads = false;
        mailbox.resume();

        until(() -> heard.size() == Mailbox.CAPACITY);
        assertThat(heard.peek()).isEqualTo(5);
        assertThat(warnings).singleElement().asString().contains("loses the oldest");
    }

    @Test
    void aListenerThatKeepsThrowingHearsEverythingAndIsLoggedOnce() {
        post(
                mailbox(event -> {
                    heard.add(event.count());
                    throw new AssertionError("broken\n");
                }),
                3);

        until(() -> heard.size() == 3);
        assertThat(warnings).containsExactly("threw java.lang.AssertionError: broken\\n");
    }

    @Test
    void aListenerThatHasLeftHearsNoMore() {
        Mailbox mailbox = mailbox(event -> heard.add(event.count()));
        outOfThreads = true;
        post(mailbox, 1);
        mailbox.close();
        outOfThreads = false;
        post(mailbox, 1);
        mailbox.resume();

        assertThat(threads).isEmpty();
    }

    private Mailbox mailbox(PoolEventListener listener) {
        return new Mailbox(listener, this::newThread, warnings::add);
    }

    private Thread newThread(Runnable body) {
        if (outOfThreads) {
            throw new OutOfMemoryError("unable to create native thread");
        }
        Thread thread = new Thread(body);
        threads.add(thread);
        return thread;
    }

    private static void post(Mailbox mailbox, int events) {
        LongStream.range(0, events)
                .forEach(number -> mailbox.post(Events.of("p", PoolEvent.Kind.REJECTING, "", number, List.of())));
    }
}
