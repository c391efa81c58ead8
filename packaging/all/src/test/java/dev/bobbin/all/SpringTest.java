package dev.bobbin.all;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.Async;
import org.springframework.scheduling.annotation.EnableAsync;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

@Timeout(60)
class SpringTest {
    @AutoClose
    private final AnnotationConfigApplicationContext context =
            new AnnotationConfigApplicationContext(Threads.class, Jobs.class);

    @Configuration
    @EnableAsync
    @EnableScheduling
    static class Threads {
        @Bean
        ManagedPool taskExecutor() {
            return Pools.create(PoolConfig.parse(Map.of("name", "spring", "core", 4)));
        }
    }

    static class Jobs {
        private final BlockingQueue<String> ticks = new LinkedBlockingQueue<>();

        @Async
        public CompletableFuture<String> work() {
            return CompletableFuture.completedFuture(ClientTest.threadName());
        }

        @Scheduled(fixedDelay = 5)
        public void tick() {
            ticks.add(ClientTest.threadName());
        }

        public String nextTick() throws InterruptedException {
            return ticks.take();
        }
    }

    @Test
    void anAsyncMethodRunsOnThePool() throws Exception {
        assertThat(context.getBean(Jobs.class).work().get()).startsWith("spring-");
    }

    @Test
    void aScheduledMethodRepeatsOnThePool() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(context.getBean(Jobs.class).nextTick()).startsWith("spring-");
        }
    }

    @Test
    void closingTheContextTerminatesThePool() {
        ManagedPool pool = context.getBean(ManagedPool.class);

        context.close();

        assertThat(pool.isTerminated()).isTrue();
    }
}
