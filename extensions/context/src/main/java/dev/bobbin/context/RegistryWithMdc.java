package dev.bobbin.context;

import io.micrometer.context.ContextRegistry;
import io.micrometer.context.ThreadLocalAccessor;
import io.micrometer.context.integration.Slf4jThreadLocalAccessor;
import java.util.ArrayList;
import java.util.List;

/**
 * A live view of a registry that adds the MDC, unless the application has an MDC accessor of its own there. Adding it
 * to the shared registry instead would change what Reactor and Spring propagate.
 */
final class RegistryWithMdc extends ContextRegistry {
    private final ContextRegistry shared;
    private final ThreadLocalAccessor<?> mdc = new Slf4jThreadLocalAccessor();
    private final List<ThreadLocalAccessor<?>> mdcAlone = List.of(mdc);
    private volatile boolean hasSlf4j;

    RegistryWithMdc(ContextRegistry shared) {
        this.shared = shared;
    }

    /** Carries the MDC from now on, if SLF4J can be loaded. A failed look is too slow to repeat for each task. */
    void lookForSlf4j() {
        try {
            Class.forName("org.slf4j.MDC", false, Slf4jThreadLocalAccessor.class.getClassLoader());
            hasSlf4j = true;
        } catch (ClassNotFoundException absent) {
            // The registered thread-locals are carried all the same.
        }
    }

    @Override
    public List<ThreadLocalAccessor<?>> getThreadLocalAccessors() {
        List<ThreadLocalAccessor<?>> registered = shared.getThreadLocalAccessors();
        if (!hasSlf4j) {
            return registered;
        } else if (registered.isEmpty()) {
            return mdcAlone;
        } else if (registered.stream().anyMatch(accessor -> mdc.key().equals(accessor.key()))) {
            return registered;
        }
        // The MDC goes first: a tracer's accessor writes its ids into it, and would otherwise be overwritten.
        List<ThreadLocalAccessor<?>> all = new ArrayList<>(registered.size() + 1);
        all.add(mdc);
        all.addAll(registered);
        return all;
    }
}
