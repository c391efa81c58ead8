package app;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.util.Map;

/** Runs a task on a pool for each {@code key=value} argument. */
public final class Main {
    public static void main(String[] args) throws Exception {
        for (String setting : args) {
            String[] pair = setting.split("=", 2);
            try (var pool = Pools.create(PoolConfig.parse(Map.of("name", "app", pair[0], pair[1])))) {
                System.out.println(pool.submit(() -> setting).get());
            }
        }
        System.out.println("named=" + Pools.class.getModule().isNamed());
    }
}
