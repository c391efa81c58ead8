package dev.bobbin.runtime;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.Provider;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.osgi.framework.ServiceReference;

/** Providers and settings for tests that have no framework. */
final class Fakes {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private Fakes() {}

    static PoolConfig config(String... settings) {
        Map<String, String> map = new HashMap<>();
        for (String setting : settings) {
            String[] keyAndValue = setting.split("=", 2);
            map.put(keyAndValue[0], keyAndValue[1]);
        }
        return PoolConfig.parse(map, "orders");
    }

    static NamedProvider provider(PartKind kind, String name, Supplier<Object> maker) {
        ServiceReference<?> reference = (ServiceReference<?>) Proxy.newProxyInstance(
                Fakes.class.getClassLoader(), new Class<?>[] {ServiceReference.class}, (proxy, method, words) -> null);
        return new NamedProvider(kind, reference, new Maker(name, maker));
    }

    /** Returns a selection that has this one part, and lacks the others. */
    static Selection selection(PoolConfig config, PartKind kind, String name, Object part) {
        PartRequest request =
                PartRequest.send(provider(kind, name, () -> part), PartSettings.of(config, kind), () -> {});
        return new Selection(config, List.of(new Selection.Part(request, part)), List.of(), false);
    }

    static Selection nothing(PoolConfig config) {
        return new Selection(config, List.of(), List.of(), false);
    }

    private record Maker(String name, Supplier<Object> maker) implements Provider<Object> {
        @Override
        public Object create(PartSettings settings) {
            return maker.get();
        }
    }
}
