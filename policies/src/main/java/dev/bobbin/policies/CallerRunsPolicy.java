package dev.bobbin.policies;

import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.RejectionPolicy;
import org.osgi.service.component.annotations.Component;

/** {@code policy=caller-runs}: the submitter runs the task itself, which slows it down. */
@Component
public final class CallerRunsPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "caller-runs";
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        return Rejection::runHere;
    }
}
