package dev.bobbin.itests.bundles;

import dev.bobbin.api.ThreadPool;
import java.util.concurrent.Future;
import java.util.function.Supplier;

/** A Declarative Services consumer. It offers a service that tells which thread its work ran on. */
public final class OrdersComponent implements Supplier<Future<String>> {
    /** The component's description, which asks for a lease of its own. */
    public static final String XML = """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="orders" immediate="true" init="1">
              <implementation class="dev.bobbin.itests.bundles.OrdersComponent"/>
              <service><provide interface="java.util.function.Supplier"/></service>
              <property name="consumer" value="orders"/>
              <reference name="pool" interface="dev.bobbin.api.ThreadPool" target="(pool.name=orders)"
                         scope="prototype_required" parameter="0"/>
            </scr:component>
            """;

    private final ThreadPool pool;

    public OrdersComponent(ThreadPool pool) {
        this.pool = pool;
    }

    @Override
    public Future<String> get() {
        return pool.submit(() -> Thread.currentThread().getName());
    }
}
