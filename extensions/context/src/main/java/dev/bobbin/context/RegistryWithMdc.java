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

    private RegistryWithMdc(ContextRegistry shared) {
        this.shared = shared;
    }

    /** Returns the view, or the registry itself where there is no SLF4J. */
    static ContextRegistry over(ContextRegistry shared) {
        try {
            Class.forName("org.slf4j.MDC", false, Slf4jThreadLocalAccessor.class.getClassLoader());
            return new RegistryWithMdc(shared);
        } catch (ClassNotFoundException noSlf4j) {
            return shared;
        }
    }

    @Override
    public List<ThreadLocalAccessor<?>> getThreadLocalAccessors() {
        List<ThreadLocalAccessor<?>> registered = List.copyOf(shared.getThreadLocalAccessors());
        if (registered.stream().anyMatch(accessor -> mdc.key().equals(accessor.key()))) {
            return registered;
        }
        // The MDC goes first: a tracer's accessor writes its ids into it, and would otherwise be overwritten.
        List<ThreadLocalAccessor<?>> all = new ArrayList<>(registered.size() + 1);
        all.add(mdc);
        all.addAll(registered);
        return all;
    }
}
