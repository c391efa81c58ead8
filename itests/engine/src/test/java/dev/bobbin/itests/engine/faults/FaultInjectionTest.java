package dev.bobbin.itests.engine.faults;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each allocation and each call of foreign code fails in turn. Afterwards every accepted task has run once, or its waiter
 * has been told, or it has been handed back; and the pool works as before.
 */
@Tag("faults")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class FaultInjectionTest {
    private static final ClassLoader INSTRUMENTED = new InstrumentingLoader();

    private static void campaign(Story story, Faults.Kind kind, boolean withForeignParts) throws Throwable {
        try {
            INSTRUMENTED
                    .loadClass(Campaign.class.getName())
                    .getMethod("run", String.class, String.class, boolean.class)
                    .invoke(null, story.name(), kind.name(), withForeignParts);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @ParameterizedTest
    @EnumSource
    void oneAllocationFails(Story story) throws Throwable {
        campaign(story, Faults.Kind.ONE_ALLOCATION, true);
    }

    @ParameterizedTest
    @EnumSource
    void theHeapFillsUpAtAnAllocation(Story story) throws Throwable {
        campaign(story, Faults.Kind.FULL_HEAP, false);
    }

    @ParameterizedTest
    @EnumSource
    void foreignCodeThrowsAnException(Story story) throws Throwable {
        campaign(story, Faults.Kind.EXCEPTION, true);
    }

    @ParameterizedTest
    @EnumSource
    void foreignCodeKeepsThrowingAnError(Story story) throws Throwable {
        campaign(story, Faults.Kind.ERROR, true);
    }
}
