package dev.bobbin.executor.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Pools;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The migration page has a row for every operation of the JDK's two pools, on whichever JDK runs the build. */
class MigrationPageTest {
    @ParameterizedTest
    @ValueSource(classes = {ThreadPoolExecutor.class, ScheduledThreadPoolExecutor.class})
    void noPublicOrProtectedOperationIsMissing(Class<?> pool) throws IOException {
        String jdkColumn = Files.readAllLines(Path.of("..", "docs", "migrating.md")).stream()
                .filter(line -> line.startsWith("| "))
                .map(row -> row.substring(0, row.indexOf('|', 1)))
                .collect(Collectors.joining());
        assertThat(operationsOf(pool).map(MigrationPageTest::signature))
                .contains("purge()", "newTaskFor(Callable)")
                .filteredOn(signature -> !jdkColumn.contains("`" + signature + "`"))
                .isEmpty();
    }

    private static Stream<Executable> operationsOf(Class<?> pool) {
        Stream<Method> methods = Stream.<Class<?>>iterate(pool, type -> type != Object.class, Class::getSuperclass)
                .flatMap(type -> Stream.concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getMethods())))
                .filter(method -> method.getDeclaringClass() != Object.class);
        return Stream.<Executable>concat(methods, Stream.of(pool.getDeclaredConstructors()))
                .filter(operation -> (operation.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0);
    }

    private static String signature(Executable operation) {
        String name = operation instanceof Method
                ? operation.getName()
                : operation.getDeclaringClass().getSimpleName();
        return Stream.of(operation.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(", ", name + "(", ")"));
    }

    @Test
    void theExampleResizesItsPool() {
        ManagedPool pool = Pools.create(PoolConfig.builder("orders")
                .core(2)
                .max(8)
                .queueCapacity(100)
                .policy("caller-runs")
                .build());
        pool.reconfigure(pool.config().with(Map.of("core", 16, "max", 32)));
        try (pool) {
            assertThat(pool.prestartAllCoreThreads()).isEqualTo(16);
        }
    }
}
