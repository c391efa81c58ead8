package dev.bobbin.spring;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Pools;
import java.util.HashMap;
import java.util.Map;
import org.apache.catalina.connector.Connector;
import org.apache.coyote.AbstractProtocol;
import org.apache.tomcat.util.threads.ResizableExecutor;
import org.jspecify.annotations.Nullable;

/** Serves Tomcat's requests. Tomcat asks an executor of this type for the thread counts that its meters show. */
final class TomcatPool implements ResizableExecutor {
    static final String ENABLED = "bobbin.tomcat.enabled";

    private final ManagedPool pool;
    private volatile @Nullable AbstractProtocol<?> protocol;

    TomcatPool(ContextPools pools, boolean virtual) {
        Map<String, String> settings = new HashMap<>(BootPool.TOMCAT.sizes(pools.binder(), virtual));
        // The server's own graceful shutdown has waited for the requests by the time that the pools close.
        settings.put("stopTimeout", "1s");
        pool = pools.open(BootPool.TOMCAT, settings, false, Pools::create).pool;
    }

    void serve(Connector connector) {
        connector.getProtocolHandler().setExecutor(this);
        if (connector.getProtocolHandler() instanceof AbstractProtocol<?> handler) {
            protocol = handler;
        }
    }

    /** A connector's MBean keeps the name it had before it knew its port, to which a free port is then added. */
    boolean servesConnector(String mbeanName) {
        AbstractProtocol<?> handler = protocol;
        return handler != null && (handler.getName().replace("\"", "") + "-").startsWith(mbeanName + "-");
    }

    /** Tomcat closes the connection of a refused task, but would leave that of a dropped one open and unanswered. */
    @Override
    public void execute(Runnable task) {
        pool.execute(new Decoration.Undroppable(task));
    }

    @Override
    public int getPoolSize() {
        return pool.stats().poolSize();
    }

    @Override
    public int getActiveCount() {
        return pool.stats().activeCount();
    }

    @Override
    public int getMaxThreads() {
        return pool.config().max();
    }

    @Override
    public boolean resizePool(int core, int max) {
        pool.reconfigure(pool.config().with(Map.of("core", core, "max", max)));
        return true;
    }

    @Override
    public boolean resizeQueue(int capacity) {
        pool.reconfigure(pool.config().with(Map.of("queue.capacity", capacity)));
        return true;
    }
}
