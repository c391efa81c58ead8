package dev.bobbin.shell;

import static dev.bobbin.spi.Render.duration;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.bobbin.api.PoolActivity.OwnerLoad;
import dev.bobbin.api.PoolReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The busiest pools, redrawn once a second. */
final class Top {
    /** With the title, this fits a terminal of 24 lines. */
    private static final int MOST_POOLS = 18;

    private static final String HOME_WITHOUT_WRAPPING = "\033[H\033[?7l";
    private static final String CLEAR_LINE = "\033[K";
    private static final String CLEAR_BELOW_AND_WRAP = "\033[J\033[?7h";

    private Top() {}

    static Page frame(List<PoolReport> reports) {
        List<PoolReport> worstFirst = reports.stream()
                .sorted(comparing((PoolReport report) -> report.alerts().size())
                        .thenComparing(report -> report.stats().activeCount())
                        .thenComparing(PoolReport::throughput)
                        .reversed())
                .toList();
        return new Page()
                .table(
                        "NAME|>THREADS|>BUSY|>QUEUED|>OLDEST|>DONE/S|>REJ/S|>RUN P99|HELD BY|ALERTS",
                        worstFirst,
                        MOST_POOLS,
                        Top::cells)
                .orElse("No pool is running.");
    }

    private static List<?> cells(PoolReport report) {
        return List.of(
                report.info().name(),
                Cells.threads(report.info(), report.stats()),
                report.stats().activeCount(),
                Cells.queued(report.stats()),
                duration(report.activity().oldestWait()),
                Cells.rate(report.throughput()),
                Cells.rate(report.rejectionRate()),
                duration(report.stats().recentRunTime().p99()),
                report.activity().owners().stream()
                        .filter(load -> load.running() > 0 && !load.owner().isEmpty())
                        .findFirst()
                        .map(OwnerLoad::owner)
                        .orElse(Cells.NONE),
                report.alerts().stream().map(alert -> Cells.word(alert.kind())).collect(joining(", ")));
    }

    /** Redraws the screen until the keyboard gives a line or ends. */
    static void live(Supplier<List<PoolReport>> reports, InputStream keyboard, PrintStream screen)
            throws IOException, InterruptedException {
        CountDownLatch done = new CountDownLatch(1);
        // The read cannot be interrupted, so it stays on this thread: left behind, it would swallow the next command.
        Thread painter = new Thread(() -> paintUntil(done, reports, screen), "bobbin-top");
        painter.setDaemon(true);
        painter.start();
        try {
            int key;
            do {
                key = keyboard.read();
            } while (key >= 0 && key != '\n' && key != '\r');
        } finally {
            done.countDown();
            painter.join();
        }
    }

    private static void paintUntil(CountDownLatch done, Supplier<List<PoolReport>> reports, PrintStream screen) {
        try {
            do {
                screen.print(HOME_WITHOUT_WRAPPING
                        + frame(reports.get()).gap().line("Press Enter to stop.").lines().stream()
                                .map(line -> CLEAR_LINE + line + "\r\n")
                                .collect(joining())
                        + CLEAR_BELOW_AND_WRAP);
                screen.flush();
            } while (!done.await(1, TimeUnit.SECONDS));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
