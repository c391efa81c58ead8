package dev.bobbin.policies;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import java.time.Duration;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** {@code policy=block}: the submitter waits for room, and is refused after {@code policy.timeout}. */
@Component
public final class BlockPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "block";
    }

    @Override
    public Set<String> keys() {
        return Set.of("timeout");
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        Duration timeout = settings.duration("timeout", Duration.ofSeconds(30));
        return rejection -> rejection.awaitRoom(timeout);
    }
}
