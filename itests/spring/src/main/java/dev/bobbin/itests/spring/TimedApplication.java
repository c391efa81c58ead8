package dev.bobbin.itests.spring;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;

/** An application with Boot's default settings, which prints what an empty task costs it. */
@EnableAutoConfiguration
@EnableAsync
public class TimedApplication {
    private static final int BATCH = 10_000;

    /** Runs some tasks to their end, and returns how many. */
    private interface Round {
        int run() throws InterruptedException;
    }

    @Async
    public void countDown(CountDownLatch done) {
        done.countDown();
    }

    @Async
    public CompletableFuture<Integer> one() {
        return CompletableFuture.completedFuture(1);
    }

    /** Takes the milliseconds for each row, and then Spring's arguments. */
    public static void main(String[] arguments) throws InterruptedException {
        long nanos = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(arguments[0]));
        try (ConfigurableApplicationContext context = new SpringApplicationBuilder(TimedApplication.class)
                .properties("spring.main.banner-mode=off", "logging.level.root=off")
                .run(arguments)) {
            TimedApplication methods = context.getBean(TimedApplication.class);
            Executor executor = context.getBean("applicationTaskExecutor", Executor.class);
            time("`execute`, in batches of 10,000", nanos, batchOf(done -> executor.execute(done::countDown)));
            time("An `@Async void` method, in batches of 10,000", nanos, batchOf(methods::countDown));
            time(
                    "An `@Async` method and `join`, one at a time",
                    nanos,
                    () -> methods.one().join());
        }
    }

    private static Round batchOf(Consumer<CountDownLatch> submit) {
        return () -> {
            CountDownLatch done = new CountDownLatch(BATCH);
            for (int i = 0; i < BATCH; i++) {
                submit.accept(done);
            }
            done.await();
            return BATCH;
        };
    }

    private static void time(String row, long nanos, Round round) throws InterruptedException {
        nanosPerTask(nanos, round);
        System.out.println(row + "\t" + nanosPerTask(nanos, round));
    }

    private static long nanosPerTask(long nanos, Round round) throws InterruptedException {
        long start = System.nanoTime();
        long tasks = 0;
        do {
            tasks += round.run();
        } while (System.nanoTime() - start < nanos);
        return (System.nanoTime() - start) / tasks;
    }
}
