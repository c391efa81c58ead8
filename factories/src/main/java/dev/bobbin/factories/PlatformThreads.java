package dev.bobbin.factories;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.ThreadFactories;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import org.osgi.service.component.annotations.Component;

/** {@code factory=platform}: threads of the operating system. */
@Component
public final class PlatformThreads implements ThreadFactoryProvider {
    @Override
    public String name() {
        return "platform";
    }

    @Override
    public Set<String> keys() {
        return Set.of("prefix", "daemon", "priority", "stackSize");
    }

    @Override
    public ThreadFactory create(PartSettings settings) {
        return ThreadFactories.platform(settings);
    }
}
