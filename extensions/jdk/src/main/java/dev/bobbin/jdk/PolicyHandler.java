package dev.bobbin.jdk;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.OpenPool;
import dev.bobbin.spi.PartSettings;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor;

/**
 * Stands for a policy that the JDK has no handler for, for code that gets the handler in order to wrap it. It waits for
 * room as {@code block} does. For a plug-in's policy it can only try once more.
 */
final class PolicyHandler implements RejectedExecutionHandler {
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(30);

    private final OpenPool pool;
    private final Duration patience;

    PolicyHandler(OpenPool pool) {
        this.pool = pool;
        PoolConfig config = pool.config();
        patience = config.policy().equals("block")
                ? PartSettings.of(config, PartKind.POLICY).duration("timeout", USUAL_TIMEOUT)
                : Duration.ZERO;
    }

    @Override
    public void rejectedExecution(Runnable task, ThreadPoolExecutor executor) {
        try {
            if (!pool.offer(task, patience)) {
                throw new RejectedExecutionException(pool + " had no room within " + patience.toMillis() + " ms");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RejectedExecutionException("Interrupted while waiting for room in " + pool, e);
        }
    }
}
