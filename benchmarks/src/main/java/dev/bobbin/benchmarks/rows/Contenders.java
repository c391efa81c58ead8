package dev.bobbin.benchmarks.rows;

import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Metric;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Peer;
import dev.bobbin.benchmarks.pools.Pool;
import dev.bobbin.benchmarks.pools.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Puts a load on pools. */
final class Contenders {
    private Contenders() {}

    /** Returns every peer that can take the shape. */
    static List<Contender> all(Shape shape, Function<Pool, Workload> load) {
        return some(shape, load, Peer.values());
    }

    /** Returns every peer that can take the shape; but for Bobbin, the JDK and those named, only on request. */
    static List<Contender> some(Shape shape, Function<Pool, Workload> load, Peer... strongest) {
        return among(peer -> true, shape, load, strongest);
    }

    /** Like {@link #some}, but leaves out the peers that the load cannot run on. */
    static List<Contender> among(Predicate<Peer> able, Shape shape, Function<Pool, Workload> load, Peer... strongest) {
        List<Contender> contenders = new ArrayList<>();
        for (Peer peer : Peer.values()) {
            if (peer.takes(shape) && able.test(peer)) {
                Contender contender = one(peer.id(), () -> peer.open(shape), load);
                boolean usual = peer == Peer.BOBBIN
                        || peer == Peer.JDK
                        || List.of(strongest).contains(peer);
                contenders.add(usual ? contender : contender.onRequest());
            }
        }
        return contenders;
    }

    /** Returns the contenders and one more. */
    static List<Contender> plus(List<Contender> contenders, Contender another) {
        return Stream.concat(contenders.stream(), Stream.of(another)).toList();
    }

    static Contender one(String name, Callable<Pool> pool, Function<Pool, Workload> load) {
        return Contender.timed(name, () -> start(pool.call(), load));
    }

    static Contender once(String name, Callable<Pool> pool, Function<Pool, Workload> load) {
        return Contender.once(name, () -> start(pool.call(), load));
    }

    private static Workload start(Pool pool, Function<Pool, Workload> load) {
        Workload workload = load.apply(pool);
        return new Workload() {
            @Override
            public long run() throws Exception {
                return workload.run();
            }

            @Override
            public void report(Map<Metric, Double> readings) {
                workload.report(readings);
            }

            @Override
            public void close() throws Exception {
                workload.close();
                pool.stop().close();
            }
        };
    }
}
