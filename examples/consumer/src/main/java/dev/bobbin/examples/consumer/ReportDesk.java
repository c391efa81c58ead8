package dev.bobbin.examples.consumer;

import static org.osgi.service.component.annotations.ReferenceScope.PROTOTYPE_REQUIRED;

import dev.bobbin.api.ThreadPool;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** A component that waits for its own tasks as it stops, and leaves {@link OrderDesk}'s lease open. */
@Component(immediate = true)
public final class ReportDesk {
    private final ThreadPool pool;

    /** Takes a lease that no other component shares. */
    @Activate
    public ReportDesk(@Reference(target = "(pool.name=orders)", scope = PROTOTYPE_REQUIRED) ThreadPool pool) {
        this.pool = pool;
    }

    @Deactivate
    void waitForTasks() {
        pool.close();
    }
}
