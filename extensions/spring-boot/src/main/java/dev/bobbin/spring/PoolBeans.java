package dev.bobbin.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.task.SimpleAsyncTaskExecutorBuilder;
import org.springframework.boot.task.SimpleAsyncTaskSchedulerBuilder;
import org.springframework.boot.task.ThreadPoolTaskExecutorBuilder;
import org.springframework.boot.task.ThreadPoolTaskSchedulerBuilder;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.TaskExecutor;
import org.springframework.core.task.support.CompositeTaskDecorator;

/** The factory methods of {@link PoolRegistrar}'s beans. Boot's builders bring its properties and customizers. */
final class PoolBeans {
    static final String NAME = "bobbinPoolBeans";

    private final ContextPools pools;

    PoolBeans(ContextPools pools) {
        this.pools = pools;
    }

    BobbinTaskExecutor applicationTaskExecutor(ThreadPoolTaskExecutorBuilder builder) {
        return builder.configure(new BobbinTaskExecutor(pools));
    }

    VirtualTaskExecutor applicationTaskExecutorVirtualThreads(SimpleAsyncTaskExecutorBuilder builder) {
        return builder.configure(new VirtualTaskExecutor(pools));
    }

    BobbinTaskScheduler taskScheduler(ThreadPoolTaskSchedulerBuilder builder) {
        return builder.configure(new BobbinTaskScheduler(pools));
    }

    VirtualTaskScheduler taskSchedulerVirtualThreads(SimpleAsyncTaskSchedulerBuilder builder) {
        return builder.configure(new VirtualTaskScheduler(pools));
    }

    BobbinPool namedPool(String name, ObjectProvider<TaskDecorator> decorators) {
        List<TaskDecorator> all = decorators.orderedStream().toList();
        Decoration decoration = new Decoration();
        decoration.set(all.isEmpty() ? null : new CompositeTaskDecorator(all));
        return PoolProxy.of(BobbinPool.class, pools.named(name).submitter(decoration));
    }

    /**
     * A second, empty candidate. Without Boot's executor, {@code @Async} takes the only {@code TaskExecutor} there is,
     * and would prefer a lone named pool to the application's plain {@code Executor} called {@code taskExecutor}.
     */
    @Nullable
    TaskExecutor noDefaultExecutor() {
        return null;
    }
}
