package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HookConformanceTest extends Fixture {
    private final List<Object> calls = new CopyOnWriteArrayList<>();
    private final ThreadFactory quiet = work -> {
        Thread thread = new Thread(work);
        thread.setUncaughtExceptionHandler((failed, failure) -> ran.add("uncaught " + failure.getMessage()));
        return thread;
    };

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theHooksSurroundEachTaskAndFollowTheLast(boolean bobbin) throws Exception {
        ThreadPoolExecutor executor = ended(bobbin ? new OnBobbin() {} : new OnJdk());
        RuntimeException failure = new IllegalStateException("broken");
        Runnable failing = () -> {
            throw failure;
        };

        Future<?> future = executor.submit(failing);
        executor.execute(failing);
        finish(executor);

        assertThat(future).isInstanceOf(FutureTask.class);
        assertThat(calls).containsExactly(true, future, future, null, true, failing, failing, failure, "terminated");
        eventually(() -> ran.contains("uncaught broken"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUnusedExecutorTerminatesWithinShutdown(boolean bobbin) {
        (bobbin ? new OnBobbin() : new OnJdk()).shutdown();

        assertThat(calls).containsExactly("terminated");
    }

    private class OnJdk extends ThreadPoolExecutor {
        OnJdk() {
            super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), quiet);
        }

        @Override
        protected void beforeExecute(Thread worker, Runnable task) {
            Collections.addAll(calls, worker == Thread.currentThread(), task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
            Collections.addAll(calls, task, failure);
        }

        @Override
        protected void terminated() {
            calls.add("terminated");
        }
    }

    private class OnBobbin extends BobbinThreadPoolExecutor {
        OnBobbin() {
            super(1, 1, 0, SECONDS, new LinkedBlockingQueue<>(), quiet);
        }

        @Override
        protected void beforeExecute(Thread worker, Runnable task) {
            super.beforeExecute(worker, task);
            Collections.addAll(calls, worker == Thread.currentThread(), task);
        }

        @Override
        protected void afterExecute(Runnable task, Throwable failure) {
            Collections.addAll(calls, task, failure);
        }

        @Override
        protected void terminated() {
            calls.add("terminated");
        }
    }
}
