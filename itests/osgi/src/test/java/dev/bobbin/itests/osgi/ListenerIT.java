package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolListener;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;

class ListenerIT extends Scene {
    private final AtomicInteger tasks = new AtomicInteger();
    private final AtomicInteger terminations = new AtomicInteger();
    private final PoolListener listener = new PoolListener() {
        @Override
        public void beforeTask(Thread worker, Runnable task) {
            tasks.incrementAndGet();
        }

        @Override
        public void onTermination() {
            terminations.incrementAndGet();
        }
    };

    @Test
    void aListenerHearsOfEachTaskOnceThroughEveryChangeAndThenOfTheEnd() throws Exception {
        register(Map.of());
        osgi.configure("orders", "core=1");
        assertThat(hearings("orders")).isEqualTo(1);

        osgi.configure("orders", "core=2", "queue=array", "policy=block", "factory.prefix=other");
        assertThat(hearings("orders")).isEqualTo(1);
        osgi.bundle("dev.bobbin.queue.array").update();
        osgi.configure("orders", "name=billing");
        assertThat(hearings("billing")).isEqualTo(1);

        osgi.configuration("orders").delete();
        await().until(() -> terminations.get() == 1);
    }

    @Test
    void aListenerWithPoolNamesHearsOnlyThosePoolsAsTheyAreCalledNow() throws Exception {
        osgi.configure("orders", "core=1");
        osgi.configure("mail", "core=1");
        ServiceRegistration<?> registration = register(Map.of("pool.name", new String[] {"orders", "billing"}));
        assertThat(hearings("orders")).isEqualTo(1);
        assertThat(hearings("mail")).isZero();

        osgi.configure("mail", "name=billing");
        assertThat(hearings("billing")).isEqualTo(1);

        registration.setProperties(FrameworkUtil.asDictionary(Map.of("pool.name", "billing")));
        assertThat(hearings("orders")).isZero();
    }

    @Test
    void aListenerRegisteredTwiceHearsOnceUntilBothAreGone() throws Exception {
        osgi.configure("orders", "core=1");
        ServiceRegistration<?> first = register(Map.of());
        ServiceRegistration<?> second = register(Map.of("pool.name", "orders"));
        assertThat(hearings("orders")).isEqualTo(1);

        first.unregister();
        assertThat(hearings("orders")).isEqualTo(1);
        second.unregister();
        assertThat(hearings("orders")).isZero();
    }

    private ServiceRegistration<?> register(Map<String, ?> properties) {
        return osgi.context().registerService(PoolListener.class, listener, FrameworkUtil.asDictionary(properties));
    }

    /** Runs one task and returns how often the listener heard of it. */
    private int hearings(String pool) throws Exception {
        tasks.set(0);
        result(osgi.pool(pool).submit(() -> {}));
        return tasks.get();
    }
}
