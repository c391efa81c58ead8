package dev.bobbin.executor;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.spi.Tasks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Looks at what each worker is doing, without disturbing any. */
final class Activity {
    private Activity() {}

    static PoolActivity of(Engine engine) {
        List<RunningTask> running = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        for (Worker worker : engine.workers.all()) {
            threads.add(worker.thread());
            Meter.Run run = worker.meter.observe();
            if (run != null) {
                running.add(new RunningTask(
                        Envelope.describe(run.task()),
                        worker.thread(),
                        Duration.ofNanos(Clock.now() - run.earliestStart()),
                        Tasks.owner(run.task()),
                        TaskFuture.isAwaitedBy(worker.thread(), engine)));
            }
        }
        running.sort(Comparator.comparing(RunningTask::age).reversed());
        return new PoolActivity(
                List.copyOf(running),
                List.copyOf(threads),
                engine.statistics.sampler.oldestWait(),
                engine.leases.counts(running),
                engine.statistics.failures(),
                engine.supervisor.sizing.reason());
    }
}
