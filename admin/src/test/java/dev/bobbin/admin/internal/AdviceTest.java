package dev.bobbin.admin.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolActivity.RunningTask;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolReport.Advice;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.Timing;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Feeds in the readings of one worker, a second apart. */
class AdviceTest {
    private final Thread worker = new Thread("worker");
    private final CpuMeter meter = new CpuMeter(id -> this.cpuNanos);
    private long cpuNanos;
    private long completed;
    private long runNanos;
    private Duration timerLateness = Duration.ZERO;

    @Test
    void threadsFollowFromComputingAndWaitingTime() {
        work(10, 20, 5, 45);

        assertThat(advice(4))
                .singleElement()
                .asString()
                .contains("x=5ms", "y=45ms", "= 40 threads", "150.0 tasks arriving each second need 8");
    }

    @Test
    void idleTimeIsNotWaitingTime() {
        work(10, 2, 25, 25);

        assertThat(advice(4)).singleElement().asString().contains("= 8 threads");
    }

    @Test
    void adviceFollowsALoadThatChanges() {
        work(600, 20, 5, 45);
        work(60, 20, 25, 25);

        assertThat(advice(4)).singleElement().asString().contains("= 8 threads");
    }

    @Test
    void aPoolThatFillsTheProcessorsIsNotToldToGrow() {
        work(10, 20, 45, 5);

        assertThat(advice(1)).singleElement().asString().contains("more threads would not help");
    }

    @Test
    void tasksThatHardlyComputeAreNotToldToFillTheProcessors() {
        work(10, 1, 1, 999);

        assertThat(advice(4))
                .singleElement()
                .asString()
                .contains("what it waits for sets the limit", "need 150 ")
                .doesNotContain("4000");
    }

    @Test
    void aDemandForThousandsOfThreadsIsNotPassedOn() {
        work(10, 1, 7, 45_000);

        assertThat(advice(2))
                .singleElement()
                .asString()
                .contains("more threads than a pool should have")
                .doesNotContainPattern("[0-9]{4}");
    }

    @Test
    void tasksThatNeverFinishGiveNoSize() {
        for (int second = 1; second <= 3; second++) {
            read(List.of(new RunningTask(1, "T", worker, Duration.ofSeconds(second), "", false)));
        }

        assertThat(advice(4)).singleElement().asString().contains("no task has finished", "0% of their time");
    }

    @Test
    void threadsWithoutCpuTimeGiveNoSize() {
        cpuNanos = -1;
        work(3, 20, 0, 50);

        assertThat(advice(4)).singleElement().asString().contains("no CPU time");
    }

    @Test
    void aFewShortTasksAreTooLittleToGoOn() {
        work(1, 3, 1, 1);

        assertThat(advice(4)).isEmpty();
    }

    @Test
    void timersThatStartLateAreNamedButALittleJitterIsNot() {
        timerLateness = Duration.ofMillis(20);
        assertThat(advice(4)).isEmpty();

        timerLateness = Duration.ofSeconds(3);

        assertThat(advice(4)).singleElement().asString().contains("timers started up to 3s late");
    }

    @Test
    void anUnreachableMaxIsNamedWithItsRemedy() {
        PoolConfig config = PoolConfig.parse(Map.of("core", 2, "max", 8, "queue.capacity", "unbounded"));

        assertThat(advice(config, 4)).singleElement().asString().contains("max=8", "eager");
    }

    private void work(int seconds, int tasksPerSecond, long computeMillis, long waitMillis) {
        for (int second = 0; second < seconds; second++) {
            completed += tasksPerSecond;
            cpuNanos += tasksPerSecond * computeMillis * 1_000_000;
            runNanos += tasksPerSecond * (computeMillis + waitMillis) * 1_000_000;
            read(List.of());
        }
    }

    private void read(List<RunningTask> running) {
        meter.add(stats(), activity(running));
    }

    private PoolActivity activity(List<RunningTask> running) {
        return new PoolActivity(running, List.of(worker), Duration.ZERO, List.of(), List.of(), "", List.of());
    }

    private Timing timing(Duration each) {
        return new Timing(
                completed,
                each,
                each,
                each,
                each,
                each,
                each,
                each,
                completed,
                each.multipliedBy(completed),
                List.of());
    }

    private PoolStats stats() {
        Duration mean = Duration.ofNanos(runNanos / Math.max(1, completed));
        Timing timing = timing(mean);
        return new PoolStats(
                1,
                1,
                1,
                1,
                0,
                10,
                0,
                0,
                completed,
                completed,
                0,
                Map.of(),
                0,
                0,
                0,
                timing,
                timing,
                timing,
                timing,
                timing(timerLateness));
    }

    private List<String> advice(int processors) {
        return advice(PoolConfig.parse(Map.of("core", 1)), processors);
    }

    private List<String> advice(PoolConfig config, int processors) {
        return Advisor.advise(
                        config,
                        stats(),
                        activity(List.of()),
                        new Trend.Recent(150, 0, 0, new Rejections(Map.of(), null), 0),
                        meter.usage(),
                        processors)
                .stream()
                .map(Advice::message)
                .toList();
    }
}
