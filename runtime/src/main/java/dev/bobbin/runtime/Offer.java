package dev.bobbin.runtime;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.Provider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** A provider service that has given its name. */
final class Offer {
    /** How long a provider may take to answer before it is reported. A later answer is still used. */
    static final Duration PATIENCE = Duration.ofSeconds(5);

    /** A provider that hangs ties up this many threads, however many pools name it. */
    private static final int CALLS_AT_ONCE = 4;

    private final PartKind kind;
    private final ServiceReference<?> reference;
    private final String bundle;
    private final Provider<?> provider;
    private final String name;
    private final List<String> keys;
    private final Lane calls;
    private volatile long lastAnswer = System.nanoTime();
    private volatile boolean gone;

    /** Calls the provider, which may throw or hang. */
    Offer(PartKind kind, ServiceReference<?> reference, Provider<?> provider, Executor threads) {
        this.kind = kind;
        this.reference = reference;
        this.bundle = Describe.bundle(reference.getBundle());
        this.provider = provider;
        String given = provider.name();
        if (given == null || given.isBlank()) {
            throw new IllegalArgumentException("its name is empty");
        }
        this.name = given.strip();
        this.keys = provider.keys().stream().sorted().toList();
        this.calls = new Lane(threads, CALLS_AT_ONCE);
    }

    PartKind kind() {
        return kind;
    }

    String name() {
        return name;
    }

    String bundle() {
        return bundle;
    }

    ServiceReference<?> reference() {
        return reference;
    }

    PartInfo info() {
        int ranking = reference.getProperty(Constants.SERVICE_RANKING) instanceof Integer given ? given : 0;
        return new PartInfo(kind, name, bundle, ranking, keys);
    }

    /** Returns where calls to {@link #create} are to be made. */
    Executor calls() {
        return calls;
    }

    Object create(PartSettings settings) {
        try {
            return settings.create(provider);
        } finally {
            lastAnswer = System.nanoTime();
        }
    }

    /** Returns the {@link System#nanoTime} at which the provider last returned or threw. */
    long lastAnswer() {
        return lastAnswer;
    }

    /** From now on the parts that it made must not be used. */
    void markGone() {
        gone = true;
    }

    boolean isGone() {
        return gone;
    }

    @Override
    public String toString() {
        return kind.key() + " '" + name + "' of bundle " + bundle;
    }
}
