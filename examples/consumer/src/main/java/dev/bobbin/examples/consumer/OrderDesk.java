package dev.bobbin.examples.consumer;

import dev.bobbin.api.ThreadPool;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Starts when the pool {@code orders} is published, and stays active through every change to that pool. */
@Component(immediate = true)
public final class OrderDesk {
    /** Takes a lease on the pool and hands it a task. */
    @Activate
    public OrderDesk(@Reference(target = "(pool.name=orders)") ThreadPool pool) {
        pool.execute(() -> {
            String worker = Thread.currentThread().getName();
            System.out.println("Order shipped by " + worker);
        });
    }
}
