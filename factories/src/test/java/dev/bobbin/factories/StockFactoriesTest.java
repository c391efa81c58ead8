package dev.bobbin.factories;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.bobbin.testkit.TestParts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StockFactoriesTest {
    private static final InheritableThreadLocal<String> INHERITED = new InheritableThreadLocal<>();

    @Test
    void numbersThreadsAfterThePool() {
        ThreadFactory factory = TestParts.factory("platform", Map.of());
        assertThat(List.of(idle(factory), idle(factory)))
                .extracting(Thread::getName)
                .containsExactly("test-1", "test-2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"io", "io-"})
    void followsPrefixDaemonAndPriority(String prefix) {
        Thread thread = idle(TestParts.factory(
                "platform", Map.of("factory.prefix", prefix, "factory.daemon", true, "factory.priority", 7)));
        assertThat(thread.getName()).isEqualTo("io-1");
        assertThat(thread.isDaemon()).isTrue();
        assertThat(thread.getPriority()).isEqualTo(7);
    }

    @Test
    void aLargerStackSizeAllowsDeeperRecursion() throws Exception {
        int shallow = callOn(TestParts.factory("platform", Map.of("factory.stackSize", "256k")), () -> depth(0));
        int deep = callOn(TestParts.factory("platform", Map.of("factory.stackSize", "16m")), () -> depth(0));
        assertThat(deep).isGreaterThan(4 * shallow);
    }

    @Test
    void takesNoGroupDaemonFlagOrPriorityFromItsCaller() throws Exception {
        ThreadGroup group = new ThreadGroup("caller");
        group.setMaxPriority(2);
        ThreadFactory callers = work -> {
            Thread caller = new Thread(group, work);
            caller.setDaemon(true);
            return caller;
        };
        Thread thread = callOn(callers, () -> idle(TestParts.factory("platform", Map.of())));
        assertThat(group.parentOf(thread.getThreadGroup())).isFalse();
        assertThat(thread.isDaemon()).isFalse();
        assertThat(thread.getPriority()).isEqualTo(Thread.NORM_PRIORITY);
    }

    @Test
    void inheritsNoThreadLocal() throws Exception {
        assertInheritsNothing(TestParts.factory("platform", Map.of()));
    }

    @Test
    void passesAnUncaughtExceptionToTheDefaultHandler() throws Exception {
        CompletableFuture<Throwable> reported = new CompletableFuture<>();
        Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> reported.complete(failure));
        try {
            failOnAThread();
        } finally {
            Thread.setDefaultUncaughtExceptionHandler(before);
        }
        assertThat(reported.getNow(null)).hasMessage("broken");
    }

    @Test
    void logsAnUncaughtExceptionWhenThereIsNoDefaultHandler() throws Exception {
        List<LogRecord> records = new ArrayList<>();
        Logger logger = Logger.getLogger("dev.bobbin");
        logger.setFilter(record -> !records.add(record));
        try {
            failOnAThread();
        } finally {
            logger.setFilter(null);
        }
        assertThat(records).singleElement().satisfies(record -> {
            assertThat(record.getMessage()).contains("test-1");
            assertThat(record.getThrown()).hasMessage("broken");
        });
    }

    @Test
    @EnabledForJreRange(maxVersion = 20)
    void virtualIsRefusedBeforeJava21() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TestParts.factory("virtual", Map.of()))
                .withMessageContainingAll("factory=virtual", "Java 21");
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void virtualMakesNamedVirtualThreadsThatInheritNothing() throws Exception {
        ThreadFactory factory = TestParts.factory("virtual", Map.of("factory.prefix", "v"));
        Thread thread = idle(factory);
        assertThat(thread.getName()).isEqualTo("v-1");
        assertThat(Thread.class.getMethod("isVirtual").invoke(thread)).isEqualTo(true);
        assertInheritsNothing(factory);
    }

    private static void assertInheritsNothing(ThreadFactory factory) throws Exception {
        INHERITED.set("the caller's");
        try {
            assertThat(callOn(factory, INHERITED::get)).isNull();
        } finally {
            INHERITED.remove();
        }
    }

    private static void failOnAThread() throws InterruptedException {
        Thread thread = TestParts.factory("platform", Map.of()).newThread(() -> {
            throw new IllegalStateException("broken");
        });
        thread.start();
        thread.join();
    }

    private static Thread idle(ThreadFactory factory) {
        return factory.newThread(() -> {});
    }

    private static <T> T callOn(ThreadFactory factory, Supplier<T> work) throws Exception {
        return CompletableFuture.supplyAsync(
                        work, task -> factory.newThread(task).start())
                .get(60, TimeUnit.SECONDS);
    }

    @SuppressWarnings("InfiniteRecursion") // The overflow is the measurement.
    private static int depth(int reached) {
        try {
            return depth(reached + 1);
        } catch (StackOverflowError e) {
            return reached;
        }
    }
}
