package dev.bobbin.executor.control;

import dev.bobbin.executor.core.Roster;
import dev.bobbin.executor.core.RunningTaskSlot;
import dev.bobbin.executor.stats.Statistics;
import dev.bobbin.executor.sync.Clock;

/** Enforces {@code runTimeout}: interrupts a task that has run for too long, once, and never early. */
public final class RunDeadline {
    private final Roster roster;
    private final Statistics statistics;

    public RunDeadline(Roster roster, Statistics statistics) {
        this.roster = roster;
        this.statistics = statistics;
    }

    /** Returns when to come back. */
    long enforce(long timeout, long now) {
        if (timeout == Clock.NEVER) {
            return Clock.NEVER;
        }
        for (RunningTaskSlot worker = roster.first(); worker != null; worker = worker.next()) {
            RunningTaskSlot.Run run = worker.observe();
            if (run != null && now - run.latestStart() >= timeout) {
                worker.interruptOnce(run, statistics.overrun);
            }
        }
        return now + Supervisor.intervalFor(timeout);
    }
}
