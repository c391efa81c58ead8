package dev.bobbin.executor.core;

import dev.bobbin.api.PartKind;
import dev.bobbin.executor.stats.WaitSampler;
import dev.bobbin.executor.sync.Clock;
import dev.bobbin.executor.task.Contexts;
import dev.bobbin.executor.task.Terms;
import dev.bobbin.spi.ContextPropagator.Snapshot;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Adds to a view's terms what only one task has: its context, and its time of submission if anyone will ask for that. */
public final class TermsFactory {
    private final PoolState state;
    private final Backlog backlog;
    private final Plugins plugins;
    private final Listeners listeners;
    private final WaitSampler sampler;

    /** How many fixed-rate timers are due or running. Their next runs find their place in line by the tasks' times. */
    private final AtomicInteger timersInLine = new AtomicInteger();

    public TermsFactory(PoolState state, Backlog backlog, Plugins plugins, Listeners listeners, WaitSampler sampler) {
        this.state = state;
        this.backlog = backlog;
        this.plugins = plugins;
        this.listeners = listeners;
        this.sampler = sampler;
    }

    public void addTimersInLine(int change) {
        timersInLine.addAndGet(change);
    }

    /** Returns the terms of a task that is being submitted now: the view's own, if there is nothing to add. */
    public Terms forTask(Terms view) {
        Settings settings = state.settings();
        int weight = settings.timeAll ? 1 : sampler.draw();
        // Times are how the oldest task is found when some wait in the queue and some for their key.
        boolean ordered = timersInLine.get() > 0 || (settings.evictsOldest && state.usesLanes());
        // A bare task could not be counted among the threads of those that have no owner.
        boolean marked = settings.wrapsEveryTask || (settings.sharesThreads && view == view.host.plainTerms());
        return weight == 0 && !ordered && !marked ? view : marked(view, settings, weight, ordered);
    }

    private Terms marked(Terms view, Settings settings, int weight, boolean ordered) {
        Snapshot context = capture(settings);
        boolean expires = settings.queueTimeout != Clock.NEVER;
        long now = weight > 0 || ordered || expires ? Clock.now() : 0;
        if (weight > 0 && backlog.isEmpty()) {
            sampler.started(now);
        }
        if (expires) {
            plugins.poolBusy();
        }
        return view.forTask(context, now, weight, expires);
    }

    /** Returns the terms of a timer that is being scheduled now. It waits from its due time, and never expires. */
    public Terms forTimer(Terms view) {
        Snapshot context = capture(state.settings());
        return context == null ? view : view.forTask(context, 0, 0, false);
    }

    private @Nullable Snapshot capture(Settings settings) {
        try {
            return settings.propagators.isEmpty() ? null : Contexts.capture(settings.propagators);
        } catch (RejectedExecutionException | OutOfMemoryError notThePropagatorsFault) {
            throw notThePropagatorsFault;
        } catch (Throwable fault) {
            throw state.refusal(listeners.partFailed(PartKind.CONTEXT, settings, fault), fault);
        }
    }
}
