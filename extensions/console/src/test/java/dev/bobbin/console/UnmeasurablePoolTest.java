package dev.bobbin.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.StoredPool;
import dev.bobbin.spi.Render;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** A pool whose queue throws when it is read. */
class UnmeasurablePoolTest {
    private final Trends trends = new Trends();

    private final PoolAdmin admin = (PoolAdmin) Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {PoolAdmin.class},
            (self, method, arguments) -> switch (method.getName()) {
                case "stored" -> List.of(stored("broken"), stored("sound"));
                case "parts" -> List.of();
                default -> read((String) arguments[0]);
            });

    @Test
    void theOtherPoolsAreStillSampled() {
        trends.sample(admin);
        trends.sample(admin);

        assertThat(trends.last("pid~sound", 10)).hasSize(1);
    }

    @Test
    void itsPageSaysWhyAndHasItsSettings() {
        Map<String, Object> page = new Views(admin, trends).detail("broken", "");

        assertThat(Render.json(page.get("notices"))).contains("com/acme/Ring");
        assertThat(page).containsEntry("stored", Map.of("queue", "ring"));
    }

    private static Object read(String pool) {
        if (pool.equals("broken")) {
            throw new NoClassDefFoundError("com/acme/Ring");
        }
        return Optional.of(TrendsTest.orders(1, 0, 1).get("orders"));
    }

    private static StoredPool stored(String name) {
        TreeMap<String, String> settings = new TreeMap<>(Map.of("queue", "ring"));
        return new StoredPool(
                "pid~" + name, "", settings, new PoolInfo(name, PoolStatus.ACTIVE, "", "", settings, List.of()));
    }
}
