package dev.bobbin.executor.support;

import static dev.bobbin.executor.support.Settings.config;
import static dev.bobbin.executor.support.Settings.policy;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.Pools;
import dev.bobbin.spi.TaskQueues;
import java.util.concurrent.LinkedBlockingQueue;

/** Every queue that a pool can stand on, and the JDK's pool as a check on the tests themselves. */
public enum Store {
    JDK,
    STAND_IN,
    LINKED,
    ARRAY,
    PRIORITY,
    FAIR,
    ADAPTED;

    ManagedPool open(String settings) {
        PoolConfig config = config(settings);
        return switch (this) {
            case JDK -> JdkPool.open(config);
            case STAND_IN -> Pools.wire(config, Parts.none().withPolicy(policy(config)));
            case ADAPTED ->
                Pools.create(
                        config,
                        Parts.none().withQueue(TaskQueues.adapt(new LinkedBlockingQueue<>(config.queueCapacity()))));
            default -> Pools.create(config(settings + " queue=" + name()));
        };
    }
}
