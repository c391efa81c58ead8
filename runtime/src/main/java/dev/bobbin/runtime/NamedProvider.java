package dev.bobbin.runtime;

import com.google.errorprone.annotations.concurrent.GuardedBy;
import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.Provider;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** A provider service whose name and keys have been read, so that looking at it runs none of its bundle's code. */
final class NamedProvider {
    /** How long a provider may take to answer before it is reported. A later answer is still used. */
    static final Duration TIMEOUT = Duration.ofSeconds(5);

    /** A provider that hangs ties up this many threads, however many pools name it. */
    private static final int CONCURRENT_CALLS = 4;

    private final PartKind kind;
    private final ServiceReference<?> reference;
    private final String bundle;
    private final Provider<?> provider;
    private final String name;
    private final List<String> keys;
    private volatile long lastAnswer = System.nanoTime();
    private volatile boolean gone;

    /** Is made at the first call, since most providers are never used. It has no thread while it is idle. */
    @GuardedBy("this")
    private @Nullable Executor calls;

    /** Calls the provider, which may throw or hang. */
    NamedProvider(PartKind kind, ServiceReference<?> reference, Provider<?> provider) {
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

    /** Returns the executor on which to call {@link #create}. */
    synchronized Executor calls() {
        if (calls == null) {
            calls = Background.newPool("bobbin-runtime-provider", CONCURRENT_CALLS);
        }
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
