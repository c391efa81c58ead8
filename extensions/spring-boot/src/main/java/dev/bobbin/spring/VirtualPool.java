package dev.bobbin.spring;

import dev.bobbin.executor.Pools;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.util.Assert;

/** The pool behind one of Spring's thread-per-task executors. The executor's concurrency limit becomes its max. */
final class VirtualPool {
    final Options options = new Options();
    boolean rejectAtLimit;

    private final ContextPools pools;
    private final BootPool kind;
    private final SimpleAsyncTaskExecutor owner;
    private @Nullable Submitter submitter;

    VirtualPool(ContextPools pools, BootPool kind, SimpleAsyncTaskExecutor owner) {
        this.pools = pools;
        this.kind = kind;
        this.owner = owner;
    }

    void awaitTermination(long millis) {
        options.awaitTermination = millis > 0;
        options.awaitMillis = millis;
    }

    void open() {
        Map<String, String> sizes =
                BootPool.virtualThreads(owner.getConcurrencyLimit(), rejectAtLimit ? "abort" : "block");
        submitter = pools.open(kind, options.with(sizes, owner, pools.binder()), options.late(), Pools::create)
                .submitter(options.decoration);
    }

    Submitter submitter() {
        Assert.state(submitter != null, "The executor has not been initialized");
        return submitter;
    }
}
