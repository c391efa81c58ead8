package dev.bobbin.itests.engine.races;

import static dev.bobbin.executor.support.Waits.letPass;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.bobbin.executor.support.Caller;
import dev.bobbin.executor.sync.Clock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Random;
import java.util.function.Supplier;
import kotlin.Unit;
import org.junit.jupiter.api.function.Executable;
import org.pastalab.fray.core.TestRunner;
import org.pastalab.fray.core.command.Configuration;
import org.pastalab.fray.core.command.ExecutionInfo;
import org.pastalab.fray.core.command.LambdaExecutor;
import org.pastalab.fray.core.command.NetworkDelegateType;
import org.pastalab.fray.core.command.SystemTimeDelegateType;
import org.pastalab.fray.core.observers.TimelineCoverageType;
import org.pastalab.fray.core.randomness.ControlledRandom;
import org.pastalab.fray.core.scheduler.POSScheduler;
import org.pastalab.fray.rmi.TestStatusObserver;

/**
 * Runs a scenario many times under Fray, which lets one thread move at a time and picks another interleaving for each
 * run. A lost wake-up leaves every thread blocked, and Fray reports that as a deadlock; so scenarios wait without
 * time-outs. The choices are seeded.
 */
final class Schedules {
    private static final int RUNS = Integer.getInteger("test.schedules", 150);
    private static final long SEED = Long.getLong("test.seed", 1);

    /** A run that takes more steps than this is spinning for ever. */
    private static final int STEP_LIMIT = 200_000;

    private Schedules() {}

    static void explore(Executable scenario) {
        Throwable failure = firstFailureOf(scenario);
        if (failure != null) {
            throw new AssertionError("a schedule ends in " + failure, failure);
        }
    }

    static Throwable firstFailureOf(Executable scenario) {
        assertThat(Runtime.version().feature())
                .as("Fray does not see new threads on older JDKs")
                .isGreaterThanOrEqualTo(25);
        Random seeds = new Random(SEED);
        Supplier<ControlledRandom> choices =
                () -> new ControlledRandom(new ArrayList<>(), new ArrayList<>(), new Random(seeds.nextLong()));
        LambdaExecutor body = new LambdaExecutor(() -> {
            // Fray starts its clock afresh for each run, and the engine's must never go back past its origin.
            long now = Clock.now();
            if (now <= 0) {
                Clock.advance(1 - now);
            }
            assertThatCode(scenario::execute).doesNotThrowAnyException();
            return Unit.INSTANCE;
        });
        Configuration configuration = new Configuration(
                new ExecutionInfo(
                        body, /* ignoreUnhandledExceptions= */ false, /* interleaveMemoryOps= */ false, STEP_LIMIT),
                Path.of("target", "fray", "report-" + ProcessHandle.current().pid()),
                RUNS,
                /* timeout= */ Integer.MAX_VALUE,
                new POSScheduler(choices.get()),
                choices::get,
                /* fullSchedule= */ false,
                /* exploreMode= */ false,
                /* noExitWhenBugFound= */ true,
                /* isReplay= */ false,
                /* noFray= */ false,
                /* dummyRun= */ false,
                NetworkDelegateType.NONE,
                SystemTimeDelegateType.MOCK,
                /* virtualTimeDelta= */ 10_000,
                /* ignoreTimedBlock= */ true,
                /* sleepAsYield= */ false,
                /* resetClassLoader= */ false,
                /* redirectStdout= */ false,
                /* abortThreadExecutionAfterMainExit= */ false,
                /* resolveRacingOperationStackTraceHash= */ false,
                TimelineCoverageType.NONE);
        FirstError first = new FirstError();
        configuration.getTestStatusObservers().add(first);
        Caller<Throwable> runs = Caller.calling(new TestRunner(configuration)::run);
        // Fray ends a failed run by throwing at its threads, which a worker survives, so that run may never return.
        for (int patience = 100; !runs.isDone() && patience > 0; patience -= first.error == null ? 0 : 1) {
            letPass(Duration.ofMillis(20));
        }
        return first.error != null ? first.error : runs.result();
    }

    /** Fray passes over a run that reaches the step limit, but here an endless loop is a fault. */
    private static final class FirstError implements TestStatusObserver {
        volatile Throwable error;

        @Override
        public void onReportError(Throwable failure) {
            if (error == null) {
                error = failure;
            }
        }

        @Override
        public void onExecutionStart() {}

        @Override
        public void onExecutionDone(Throwable failure) {
            onReportError(failure);
        }

        @Override
        public void saveToReportFolder(Path folder) {}
    }
}
