package dev.bobbin.benchmarks.pools;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.benchmarks.harness.Await;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Bobbin as a bundle gets it: a lease from the service registry. */
public final class FelixPools {
    private FelixPools() {}

    /** Returns a lease in a framework of its own. */
    public static Pool lease(Container.Bundles bundles, Shape shape) throws Exception {
        return lease(new Container(bundles), shape);
    }

    /** Returns a lease in a framework that has every extension, and whose metrics are scraped once a second. */
    public static Pool watchedLease(Shape shape) throws Exception {
        Container container = new Container(Container.Bundles.ALL);
        Pool pool = lease(container, shape);
        Supplier<?> scrape = container.consume(Supplier.class, "(bobbin.scrape=prometheus)");
        Runnable scrapeUntilPoolShows = () ->
                Await.until(() -> String.valueOf(scrape.get()).contains("executor_"), () -> "The pool has no meters");
        scrapeUntilPoolShows.run();
        ScheduledExecutorService scraper = Executors.newSingleThreadScheduledExecutor();
        scraper.scheduleAtFixedRate(scrapeUntilPoolShows, 1, 1, TimeUnit.SECONDS);
        return pool.stopping(() -> {
            scraper.shutdownNow();
            container.close();
        });
    }

    private static Pool lease(Container container, Shape shape) throws Exception {
        PoolConfig config = BobbinPools.config(shape, Map.of());
        container.configure(config.stated());
        String filter = "(" + ThreadPool.NAME_PROPERTY + "=" + config.name() + ")";
        return Pool.of(container.consume(ExecutorService.class, filter)).stopping(container);
    }
}
