package dev.bobbin.benchmarks.rows;

import static dev.bobbin.benchmarks.harness.Contender.BOBBIN;
import static dev.bobbin.benchmarks.pools.Peer.FORKJOIN;
import static dev.bobbin.benchmarks.pools.Peer.JBOSS;
import static dev.bobbin.benchmarks.pools.Peer.JDK_ARRAY;
import static dev.bobbin.benchmarks.pools.Peer.JDK_TRANSFER;
import static dev.bobbin.benchmarks.pools.Peer.TOMCAT;
import static dev.bobbin.benchmarks.rows.Contenders.some;
import static dev.bobbin.benchmarks.rows.GoalRows.FOUR_THREADS;

import dev.bobbin.benchmarks.harness.Build;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import dev.bobbin.benchmarks.pools.Shape.Kind;
import dev.bobbin.benchmarks.workloads.Arrivals;
import dev.bobbin.benchmarks.workloads.Blocking;
import dev.bobbin.benchmarks.workloads.ColdStarts;
import dev.bobbin.benchmarks.workloads.Futures;
import dev.bobbin.benchmarks.workloads.Requests;
import dev.bobbin.benchmarks.workloads.Timers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Work shaped like that of real programs, where a pool's own overhead is seldom all that counts. */
final class ProgramRows {
    private static final Shape SERVER = Shape.unbounded(16);

    private ProgramRows() {}

    static Group group() {
        return Group.of(
                "programs",
                "Work shaped like real programs",
                Row.of(
                                "cold",
                                "once, in a fresh JVM: make a pool, `submit` 100,000",
                                cold(BOBBIN, BOBBIN, () -> Build.current().jars()),
                                cold(
                                                "bobbin-classes",
                                                BOBBIN,
                                                () -> Build.current().classes())
                                        .onRequest(),
                                cold(Contender.JDK, Contender.JDK, List::of),
                                cold(Contender.FORK_JOIN, Contender.FORK_JOIN, List::of))
                        .comparing(Metric.TIME, Metric.FIRST_TASK),
                blocks("blocks", 32, 100, 200),
                Row.of(
                                "after-flood",
                                "eight blocking tasks start after 100,000 tiny ones",
                                some(Shape.unbounded(8), pool -> Blocking.afterFlood(pool, 8), JDK_ARRAY))
                        .comparing(Metric.P50),
                Row.of(
                                "steady",
                                "10,000 tasks a second of 5 µs",
                                some(FOUR_THREADS, pool -> new Arrivals(pool.service(), 10_000, 5), JDK_TRANSFER))
                        .comparing(Metric.P99, Metric.P50, Metric.CPU),
                Row.of("lateness", "a 1 ms timer on a quiet pool", some(Shape.of(4, Kind.TIMERS), Timers::lateness))
                        .comparing(Metric.P50, Metric.P99),
                Row.of("http-server", "a request to the JDK's HttpServer", some(SERVER, Requests::httpServer, JBOSS))
                        .longer(3),
                Row.of("tomcat-server", "a request to Tomcat", some(SERVER, Requests::tomcat, TOMCAT))
                        .longer(4),
                Row.of(
                        "chain",
                        "a chain of `thenApplyAsync`",
                        some(FOUR_THREADS, ProgramRows::chain, JDK_ARRAY, FORKJOIN)),
                Row.of(
                        "joined",
                        "eight 1 µs futures joined, per request",
                        some(FOUR_THREADS, ProgramRows::joined, JDK_TRANSFER, FORKJOIN)));
    }

    static Group sweep() {
        List<Row> rows = new ArrayList<>();
        for (int threads : List.of(2, 8, 32, 200)) {
            for (int oneIn : List.of(10, 100, 1_000)) {
                for (int micros : List.of(20, 200, 2_000)) {
                    rows.add(blocks("blocks-" + threads + "-" + oneIn + "-" + micros, threads, oneIn, micros));
                }
            }
        }
        return new Group("sweep", "Some tasks block, by threads, share and length", rows);
    }

    static Workload chain(Pool pool) {
        return Futures.chain(pool, 10_000);
    }

    static Workload joined(Pool pool) {
        return Futures.joined(pool, 8);
    }

    private static Row blocks(String id, int threads, int oneIn, int micros) {
        return Row.of(
                id,
                String.format(Locale.ROOT, "%d threads; one task in %,d waits %,d µs", threads, oneIn, micros),
                some(Shape.unbounded(threads), pool -> Blocking.some(pool, threads, oneIn, micros)));
    }

    private static Contender cold(String name, String pool, Supplier<List<Path>> classPath) {
        return Contender.once(name, () -> new ColdStarts(pool, classPath.get()));
    }
}
