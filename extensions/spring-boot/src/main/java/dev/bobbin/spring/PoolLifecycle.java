package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ApplicationListener;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.task.TaskRejectedException;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/**
 * Pauses and closes the pools with their context. They drain together in the lifecycle's stop phase, which comes after
 * the web server has stopped and before any bean is destroyed. Meanwhile they take tasks only from their own workers,
 * so that one {@code @Async} method can still call another.
 */
final class PoolLifecycle implements SmartLifecycle, ApplicationListener<ContextClosedEvent>, DisposableBean {
    static final Duration POLL = Duration.ofMillis(5);

    /** How long interrupted tasks get to unwind before the beans that they use are destroyed. */
    private static final Duration UNWIND = Duration.ofSeconds(1);

    private final ApplicationContext context;
    private final List<ClosingPool> pools = new CopyOnWriteArrayList<>();
    private volatile @Nullable Pause pause;
    private volatile boolean started;
    private volatile boolean closing;
    private volatile boolean draining;
    private volatile long drainStart;

    PoolLifecycle(ApplicationContext context) {
        this.context = context;
    }

    /** Takes charge of a pool, and returns the check that each submission must pass. */
    Runnable add(ManagedPool pool, boolean late) {
        ClosingPool member = new ClosingPool(pool, late);
        pools.add(member);
        return () -> {
            if (draining) {
                admitWhileDraining(member);
            }
        };
    }

    private void admitWhileDraining(ClosingPool member) {
        if (pools.stream().noneMatch(any -> any.runsOn(Thread.currentThread()))) {
            if (!member.late) {
                throw new TaskRejectedException(
                        "Pool " + member.pool.name() + " takes no more tasks: the application context is closing");
            }
            member.fedFromOutside();
        }
    }

    /** Just after Spring's own executors, whose last tasks may still hand work to these pools. */
    @Override
    public int getPhase() {
        return ExecutorConfigurationSupport.DEFAULT_PHASE - 1;
    }

    @Override
    public void start() {
        started = true;
        resume();
    }

    /** A paused context that is closed must still drain, and Spring stops only what runs. */
    @Override
    public boolean isRunning() {
        return started && !draining && (closing || pause == null);
    }

    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
        if (event.getApplicationContext() == context) {
            closing = true;
        }
    }

    @Override
    public void stop() {
        if (!closing) {
            // A web server goes on serving while its context is paused.
            Pause begun = Pause.begin(pools.stream()
                    .map(member -> member.pool)
                    .filter(pool -> !BootPool.TOMCAT.isNamed(pool.name()))
                    .toList());
            pause = begun;
            begun.awaitRunningTasks();
            return;
        }
        drainStart = System.nanoTime();
        draining = true;
        pools.forEach(ClosingPool::beginDrain);
        resume();
        drain(pools);
        end(pools.stream().filter(member -> !member.late).toList());
    }

    @Override
    public void destroy() {
        if (!draining) {
            // The start has failed, and the beans that the tasks would use are gone.
            pools.forEach(ClosingPool::abort);
            resume();
        }
        end(pools.stream().filter(member -> member.late || !draining).toList());
    }

    private void resume() {
        Pause current = pause;
        pause = null;
        if (current != null) {
            current.end();
        }
    }

    private void end(List<ClosingPool> members) {
        members.forEach(member -> member.pool.shutdown());
        drain(members);
        long deadline = System.nanoTime() + UNWIND.toNanos();
        try {
            for (ClosingPool member : members) {
                if (!member.runsOn(Thread.currentThread())) {
                    member.pool.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** One quiet round is not enough: a task may have moved to a pool that had been looked at already. */
    private void drain(List<ClosingPool> members) {
        for (int quietRounds = 0; quietRounds < 2 && !members.isEmpty(); ) {
            Duration elapsed = Duration.ofNanos(System.nanoTime() - drainStart);
            quietRounds++;
            for (ClosingPool member : members) {
                if (member.holdsUp(elapsed)) {
                    quietRounds = 0;
                }
            }
            try {
                Thread.sleep(POLL.toMillis());
            } catch (InterruptedException e) {
                members.forEach(ClosingPool::abort);
                Thread.currentThread().interrupt();
                return;
            }
        }
    }
}
