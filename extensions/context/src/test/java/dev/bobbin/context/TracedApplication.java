package dev.bobbin.context;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import dev.bobbin.jdk.BobbinThreadPoolExecutor;
import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.context.Scope;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;

/** Prints, for several pools, the ways of submitting that keep the current span. {@link AgentIT} runs it. */
public final class TracedApplication {
    private TracedApplication() {}

    public static void main(String[] args) throws Exception {
        ManagedPool pool = Pools.fixed(1);
        System.out.println("context: " + pool.config().context());
        report("jdk", Executors.newScheduledThreadPool(1));
        report("bobbin", pool);
        report("one word", new BobbinThreadPoolExecutor(1, 1, 0, MILLISECONDS, new LinkedBlockingQueue<>()));
        report("none", Pools.create(PoolConfig.parse(Map.of("context", "none"))));
    }

    private static void report(String name, ExecutorService pool) throws InterruptedException {
        Map<String, Consumer<Runnable>> ways = new LinkedHashMap<>();
        ways.put("execute", pool::execute);
        ways.put("submit", pool::submit);
        ways.put("call", task -> pool.submit(Executors.callable(task)));
        ways.put(
                "supplyAsync",
                task -> CompletableFuture.supplyAsync(
                        () -> {
                            task.run();
                            return 1;
                        },
                        pool));
        if (pool instanceof ScheduledExecutorService timers) {
            ways.put("schedule", task -> timers.schedule(task, 1, MILLISECONDS));
            ways.put("repeat", task -> timers.scheduleAtFixedRate(afterFirstRun(task), 0, 5, MILLISECONDS));
        }
        List<String> kept = new ArrayList<>();
        for (var way : ways.entrySet()) {
            BlockingQueue<String> seen = new LinkedBlockingQueue<>();
            Span span = GlobalOpenTelemetry.getTracer("test").spanBuilder(name).startSpan();
            try (Scope ignored = span.makeCurrent()) {
                way.getValue()
                        .accept(() -> seen.add(Span.current().getSpanContext().getSpanId()));
            }
            if (seen.take().equals(span.getSpanContext().getSpanId())) {
                kept.add(way.getKey());
            }
            span.end();
        }
        System.out.println(name + ": " + kept);
        pool.shutdownNow();
    }

    private static Runnable afterFirstRun(Runnable task) {
        CompletableFuture<Void> first = new CompletableFuture<>();
        return () -> {
            if (!first.complete(null)) {
                task.run();
            }
        };
    }
}
