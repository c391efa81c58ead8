package dev.bobbin.jdk;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests that the JDK's class and Bobbin's both pass. */
@ParameterizedClass
@EnumSource(Subject.class)
abstract class Conformance extends Fixture {
    @Parameter
    Subject subject;

    ThreadPoolExecutor executor(int core, int max, int capacity) {
        return executor(core, max, subject.bounded(capacity));
    }

    ThreadPoolExecutor executor(int core, int max, BlockingQueue<Runnable> queue) {
        return ended(subject.make(core, max, queue));
    }

    /** Returns an executor whose one worker is held. */
    ThreadPoolExecutor busy(int capacity) throws InterruptedException {
        return busy(subject.bounded(capacity));
    }

    ThreadPoolExecutor busy(BlockingQueue<Runnable> queue) throws InterruptedException {
        ThreadPoolExecutor executor = executor(1, 1, queue);
        hold(executor, 1);
        return executor;
    }

    /** Returns a busy executor whose one place is taken by the job "queued". */
    ThreadPoolExecutor full() throws InterruptedException {
        ThreadPoolExecutor executor = busy(1);
        executor.execute(job("queued"));
        return executor;
    }
}
