package dev.bobbin.jmx;

import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;

/** Passes events to {@link FlightEvents}, which can be loaded only where the host exports {@code jdk.jfr}. */
@Component(immediate = true)
public final class FlightRecorderBridge implements PoolEventListener {
    private final @Nullable FlightEvents events = hasFlightRecorder() ? new FlightEvents() : null;

    @Override
    public void onEvent(PoolEvent event) {
        if (events != null) {
            events.onEvent(event);
        }
    }

    @Deactivate
    void deactivate() {
        if (events != null) {
            events.deactivate();
        }
    }

    private static boolean hasFlightRecorder() {
        try {
            FlightRecorderBridge.class.getClassLoader().loadClass("jdk.jfr.EventFactory");
            return true;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }
}
