package dev.bobbin.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class TickerTest {
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private volatile boolean wanted = true;
    private volatile boolean outOfThreads;

    @AfterEach
    void stop() {
        wanted = false;
    }

    @Test
    void itOutlivesAnErrorAndAnInterrupt() throws InterruptedException {
        CountDownLatch runs = new CountDownLatch(2);
        ticker(() -> {
                    runs.countDown();
                    Thread.currentThread().interrupt();
                    throw new OutOfMemoryError("Java heap space");
                })
                .start();

        runs.await();

        assertThat(threads).hasSize(1);
    }

    @Test
    void aThreadThatCannotStartIsReportedAndTriedAgain() throws InterruptedException {
        CountDownLatch ran = new CountDownLatch(1);
        Ticker ticker = ticker(ran::countDown);
        outOfThreads = true;
        assertThat(ticker.start()).isFalse();

        outOfThreads = false;

        assertThat(ticker.start()).isTrue();
        ran.await();
    }

    @Test
    void thereIsOneThreadWhileItIsWantedAndNoneOtherwise() throws InterruptedException {
        Ticker ticker = ticker(() -> {});
        ticker.start();
        ticker.start();

        wanted = false;
        ticker.stopIfUnwanted();
        threads.get(0).join();
        ticker.start();
        assertThat(threads).hasSize(1);

        wanted = true;
        ticker.start();
        assertThat(threads).hasSize(2);
    }

    private Ticker ticker(Runnable job) {
        return new Ticker(this::newThread, () -> wanted, job);
    }

    private Thread newThread(Runnable body) {
        if (outOfThreads) {
            throw new OutOfMemoryError("unable to create native thread");
        }
        Thread thread = new Thread(body);
        threads.add(thread);
        return thread;
    }
}
