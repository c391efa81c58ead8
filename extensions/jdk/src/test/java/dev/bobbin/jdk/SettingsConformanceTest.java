package dev.bobbin.jdk;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class SettingsConformanceTest extends Conformance {
    private final ThreadFactory factory = Thread::new;
    private final RejectedExecutionHandler handler = (task, executor) -> {};

    @Test
    void gettersGiveTheConstructorsArguments() {
        ThreadPoolExecutor executor = ended(subject.make(2, 5, 7, subject.bounded(3), factory, handler));

        assertThat(executor.getCorePoolSize()).isEqualTo(2);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(5);
        assertThat(executor.getKeepAliveTime(MILLISECONDS)).isEqualTo(7_000);
        assertThat(executor.getThreadFactory()).isSameAs(factory);
        assertThat(executor.getRejectedExecutionHandler()).isSameAs(handler);
        assertThat(executor.allowsCoreThreadTimeOut()).isFalse();
        assertThat(executor.getQueue().remainingCapacity()).isEqualTo(3);
        assertThat(executor.getPoolSize()).isZero();
    }

    @Test
    void theConstructorRefusesBadArguments() {
        BlockingQueue<Runnable> queue = subject.bounded(1);

        assertThatIllegalArgumentException().isThrownBy(() -> subject.make(-1, 1, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> subject.make(0, 0, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> subject.make(3, 2, queue));
        assertThatIllegalArgumentException().isThrownBy(() -> subject.make(1, 1, -1, queue, factory, handler));
        assertThatNullPointerException().isThrownBy(() -> subject.make(1, 1, null));
        assertThatNullPointerException().isThrownBy(() -> subject.make(1, 1, 1, queue, null, handler));
        assertThatNullPointerException().isThrownBy(() -> subject.make(1, 1, 1, queue, factory, null));
    }

    @Test
    void aRefusedSettingChangesNothing() {
        ThreadPoolExecutor executor = executor(2, 3, 1);
        executor.allowCoreThreadTimeOut(true);

        assertThatIllegalArgumentException().isThrownBy(() -> executor.setCorePoolSize(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setCorePoolSize(4));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setMaximumPoolSize(1));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setMaximumPoolSize(-1));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setKeepAliveTime(-1, SECONDS));
        assertThatIllegalArgumentException().isThrownBy(() -> executor.setKeepAliveTime(0, SECONDS));
        assertThatNullPointerException().isThrownBy(() -> executor.setThreadFactory(null));
        assertThatNullPointerException().isThrownBy(() -> executor.setRejectedExecutionHandler(null));

        assertThat(executor.getCorePoolSize()).isEqualTo(2);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(3);
        assertThat(executor.getKeepAliveTime(SECONDS)).isEqualTo(60);
    }

    @Test
    void extremeSettingsComeBackAsGiven() throws Exception {
        int huge = Integer.MAX_VALUE - 1;
        ThreadPoolExecutor executor =
                ended(subject.make(huge, huge, Long.MAX_VALUE, new LinkedBlockingQueue<>(huge), factory, handler));

        assertThat(executor.getCorePoolSize()).isEqualTo(huge);
        assertThat(executor.getMaximumPoolSize()).isEqualTo(huge);
        assertThat(executor.getKeepAliveTime(NANOSECONDS)).isEqualTo(Long.MAX_VALUE);
        assertThat(executor.submit(() -> 1).get()).isEqualTo(1);
        executor.setKeepAliveTime(1, NANOSECONDS);
        assertThat(executor.getKeepAliveTime(NANOSECONDS)).isEqualTo(1);
    }

    @Test
    void threadsGrowToCoreThenTheQueueFillsThenTheyGrowToMax() throws Exception {
        ThreadPoolExecutor executor = executor(2, 3, 1);
        hold(executor, 2);
        executor.execute(job("queued"));
        assertThat(executor.getPoolSize()).isEqualTo(2);

        hold(executor, 1);

        assertThat(executor.getPoolSize()).isEqualTo(3);
        assertThat(executor.getActiveCount()).isEqualTo(3);
        assertThat(executor.getTaskCount()).isEqualTo(4);
        assertThat(executor.getCompletedTaskCount()).isZero();
        finish(executor);
        assertThat(executor.getLargestPoolSize()).isEqualTo(3);
        assertThat(executor.getCompletedTaskCount()).isEqualTo(4);
        assertThat(executor.getPoolSize()).isZero();
    }

    @Test
    void prestartingStopsAtCore() {
        ThreadPoolExecutor executor = executor(1, 9, 1);

        assertThat(executor.prestartCoreThread()).isTrue();
        assertThat(executor.prestartCoreThread()).isFalse();
        executor.setCorePoolSize(3);
        assertThat(executor.getPoolSize()).isEqualTo(1);
        assertThat(executor.prestartAllCoreThreads()).isEqualTo(2);
        assertThat(executor.getPoolSize()).isEqualTo(3);
    }

    @Test
    void aLargerCoreTakesUpTheBacklog() throws Exception {
        ThreadPoolExecutor executor = full();

        executor.setMaximumPoolSize(2);
        executor.setCorePoolSize(2);

        eventually(() -> ran.contains("queued"));
    }

    @Test
    void coreThreadsLeaveOnceTheyMay() {
        ThreadPoolExecutor executor = executor(2, 2, 1);
        executor.prestartAllCoreThreads();

        executor.setKeepAliveTime(1, MILLISECONDS);
        executor.allowCoreThreadTimeOut(true);

        eventually(() -> executor.getPoolSize() == 0);
    }

    @Test
    void aNewFactoryMakesTheNextThread() throws Exception {
        ThreadPoolExecutor executor = executor(1, 1, 1);
        ThreadFactory naming = work -> new Thread(work, "second factory");

        executor.setThreadFactory(factory);
        executor.setThreadFactory(naming);
        executor.setMaximumPoolSize(2);

        assertThat(executor.getThreadFactory()).isSameAs(naming);
        assertThat(executor.submit(() -> Thread.currentThread().getName()).get())
                .isEqualTo("second factory");
    }

    @Test
    void oneThreadIsEnoughWhenTheFactoryGivesNoMore() throws Exception {
        AtomicBoolean first = new AtomicBoolean(true);
        ThreadFactory once = work -> first.getAndSet(false) ? new Thread(work) : null;
        ThreadPoolExecutor executor = ended(subject.make(8, 8, 1, subject.bounded(20), once, handler));

        for (int i = 0; i < 20; i++) {
            executor.execute(job("any"));
        }

        assertThat(finish(executor)).hasSize(20);
    }
}
