package app;

import dev.bobbin.admin.LocalAdmin;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.jmx.PoolMBeans;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Gets a pool into trouble, and prints what is logged of that with no set-up. */
public class Watched {
    public static void main(String[] args) throws Exception {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true));
        CompletableFuture<Void> gate = new CompletableFuture<>();
        PoolConfig config = PoolConfig.parse(Map.of("name", "orders", "core", 1, "queue.capacity", 1));

        try (ManagedPool pool = Pools.create(config)) {
            pool.reconfigure(config.with(Map.of("stuckAfter", "1ms")));
            pool.execute(() -> gate.join());
            while (pool.stats().activeCount() == 0) {
                Thread.sleep(10);
            }
            pool.execute(() -> {});
            while (!log.toString().contains("STUCK") || !log.toString().contains("SATURATED")) {
                Thread.sleep(10);
            }
            PoolMBeans.register(pool);
            System.out.println("health " + LocalAdmin.of(pool).health().status());
            gate.complete(null);
        }
        while (Thread.getAllStackTraces().keySet().stream().anyMatch(thread -> thread.getName().startsWith("bobbin"))) {
            Thread.sleep(10);
        }
        System.out.print(log);

        // A watched pool that is never closed must not keep the JVM up.
        LocalAdmin.of(Pools.create(config));
    }
}
