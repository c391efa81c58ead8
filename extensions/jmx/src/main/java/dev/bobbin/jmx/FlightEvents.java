package dev.bobbin.jmx;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.PoolReport.StuckTask;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.AnnotationElement;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.EventFactory;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.ValueDescriptor;

/**
 * Hands swaps, rejections and stuck tasks to Flight Recorder.
 *
 * <p>The event types come from {@link EventFactory}. Flight Recorder would rewrite a subclass of {@link Event} to call
 * JDK internals, which a bundle's class loader does not see.
 */
final class FlightEvents implements PoolEventListener {
    private static final ValueDescriptor POOL = field(String.class, "pool", "Pool");
    private static final ValueDescriptor MESSAGE = field(String.class, "message", "Message");

    private final Map<String, EventFactory> types = new HashMap<>();

    @Override
    public synchronized void onEvent(PoolEvent event) {
        // Defining an event type would start Flight Recorder's machinery in a JVM that never records.
        if (!FlightRecorder.isInitialized()) {
            return;
        }
        switch (event.kind()) {
            case SWAPPED, DEGRADED -> commit("Swap", List.of(POOL, MESSAGE), event.pool(), event.message());
            case REJECTING ->
                commit(
                        "Rejections",
                        List.of(POOL, field(long.class, "count", "Tasks"), MESSAGE),
                        event.pool(),
                        event.count(),
                        event.message());
            case STUCK -> event.stuck().forEach(task -> commitStuck(event.pool(), task));
            default -> {}
        }
    }

    synchronized void deactivate() {
        types.values().forEach(EventFactory::unregister);
    }

    private void commitStuck(String pool, StuckTask task) {
        List<AnnotationElement> age = List.of(
                new AnnotationElement(Label.class, "Age"), new AnnotationElement(Timespan.class, Timespan.NANOSECONDS));
        commit(
                "StuckTask",
                List.of(
                        POOL,
                        field(String.class, "task", "Task"),
                        field(String.class, "worker", "Worker"),
                        field(String.class, "owner", "Bundle"),
                        new ValueDescriptor(long.class, "age", age),
                        field(String.class, "stack", "Worker's Stack")),
                pool,
                task.task(),
                task.thread(),
                task.owner(),
                task.age().toNanos(),
                String.join("\n", task.stack()));
    }

    private void commit(String type, List<ValueDescriptor> fields, Object... values) {
        Event event = types.computeIfAbsent(type, name -> define(name, fields)).newEvent();
        for (int i = 0; i < values.length; i++) {
            event.set(i, values[i]);
        }
        event.commit();
    }

    private static EventFactory define(String name, List<ValueDescriptor> fields) {
        return EventFactory.create(
                List.of(
                        new AnnotationElement(Name.class, "dev.bobbin." + name),
                        new AnnotationElement(Label.class, name),
                        new AnnotationElement(Category.class, new String[] {"Bobbin"}),
                        // The stack would be that of the thread that delivers events.
                        new AnnotationElement(StackTrace.class, false)),
                fields);
    }

    private static ValueDescriptor field(Class<?> type, String name, String label) {
        return new ValueDescriptor(type, name, List.of(new AnnotationElement(Label.class, label)));
    }
}
