package com.example.plugin;

import dev.bobbin.api.Outcome;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.RejectionPolicy;
import java.util.Set;
import org.osgi.service.component.annotations.Component;

/** Drops a task whose priority is under {@code policy.below}, and has the submitter run any other. */
@Component
public final class ShedPolicy implements PolicyProvider {
    @Override
    public String name() {
        return "shed";
    }

    @Override
    public Set<String> keys() {
        return Set.of("below");
    }

    @Override
    public RejectionPolicy create(PartSettings settings) {
        int below = settings.integer("below", 0, Integer.MIN_VALUE, Integer.MAX_VALUE);
        return rejection -> rejection.priority() < below ? Outcome.DROPPED : rejection.runHere();
    }
}
