package dev.bobbin.policies;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.RejectionPolicy;
import org.osgi.service.component.annotations.Component;

/** {@code policy=discard-oldest}: the queue's oldest or least urgent task is dropped to make room. */
@Component
public final class DiscardOldestPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "discard-oldest";
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        return Rejection::evictAndQueue;
    }
}
