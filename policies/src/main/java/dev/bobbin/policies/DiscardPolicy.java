package dev.bobbin.policies;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import org.osgi.service.component.annotations.Component;

/** {@code policy=discard}: the new task is dropped, and its future cancelled. */
@Component
public final class DiscardPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "discard";
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        return rejection -> Outcome.DROPPED;
    }
}
