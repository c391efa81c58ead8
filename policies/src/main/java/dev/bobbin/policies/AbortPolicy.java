package dev.bobbin.policies;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import org.osgi.service.component.annotations.Component;

/** {@code policy=abort}: the submitter gets a {@code RejectedExecutionException}. */
@Component
public final class AbortPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "abort";
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        return rejection -> Outcome.REFUSED;
    }
}
