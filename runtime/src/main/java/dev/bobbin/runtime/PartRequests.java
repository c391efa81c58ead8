package dev.bobbin.runtime;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.spi.PartSettings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One pool's requests for parts. A provider is asked once for given settings, so an edit keeps the parts that it does
 * not concern. Only one thread at a time may change this; any may read it.
 */
final class PartRequests {
    /** Where providers are looked up. */
    interface Providers {
        /** Returns the highest-ranked provider of a part. */
        Optional<NamedProvider> best(PartName name);

        /** Says that a part has no provider, and which parts have. */
        String whyMissing(PartName name);
    }

    private record Key(NamedProvider provider, PartSettings settings) {}

    private final Providers providers;
    private final Runnable onAnswer;
    private final Map<Key, PartRequest> requests = new ConcurrentHashMap<>();
    private final Set<NamedProvider> everAsked = ConcurrentHashMap.newKeySet();
    private final Set<PartRequest> selected = new HashSet<>();

    PartRequests(Providers providers, Runnable onAnswer) {
        this.providers = providers;
        this.onAnswer = onAnswer;
    }

    /**
     * Asks the best providers for the parts that the settings name, and returns at once with those that are ready.
     *
     * @param inUse the parts in use under these very settings, which stay until a better provider has answered
     */
    Selection select(PoolConfig config, @Nullable Selection inUse) {
        List<Selection.Part> parts = new ArrayList<>();
        List<PartRequest.Failed> problems = new ArrayList<>();
        boolean pending = false;
        for (PartName name : PartName.allIn(config)) {
            NamedProvider provider = providers.best(name).orElse(null);
            if (provider == null) {
                problems.add(new PartRequest.Failed(providers.whyMissing(name), false));
                continue;
            }
            everAsked.add(provider);
            PartRequest request = requests.computeIfAbsent(
                    new Key(provider, PartSettings.of(config, name.kind())),
                    key -> PartRequest.send(key.provider(), key.settings(), onAnswer));
            selected.add(request);
            PartRequest.Result result = request.result();
            if (result instanceof PartRequest.Ready ready) {
                parts.add(new Selection.Part(request, ready.part()));
                continue;
            }
            if (result instanceof PartRequest.Failed failed) {
                problems.add(failed);
            } else {
                pending = true;
            }
            stillUsable(inUse, name).ifPresent(parts::add);
        }
        return new Selection(config, parts, problems, pending);
    }

    /** Drops the requests that are neither in use nor selected since the last call, so no old queue is used again. */
    void dropUnused(List<PartRequest> inUse) {
        selected.addAll(inUse);
        for (PartRequest request : requests.values()) {
            if (!selected.contains(request)) {
                requests.values().remove(request);
                request.cancel();
            }
        }
        selected.clear();
        everAsked.removeIf(NamedProvider::isGone);
    }

    /** Drops every request. */
    void clear() {
        selected.clear();
        dropUnused(List.of());
    }

    /** Has the next selection ask again for all the parts that failed. */
    void forgetFailures() {
        requests.values().removeIf(PartRequest::hasFailed);
    }

    /** Has the next selection ask again for the parts whose time for another try has come. */
    void forgetFailuresDueForRetry() {
        requests.values().removeIf(PartRequest::isRetryDue);
    }

    boolean hasRetriableFailure() {
        return requests.values().stream().anyMatch(PartRequest::isRetriable);
    }

    /** Returns whether this provider has ever been asked for a part, so that the workers may have run its code. */
    boolean hasAsked(NamedProvider provider) {
        return everAsked.contains(provider);
    }

    /** Takes over the parts that a pool has ready, for a dry run that will not use them. */
    void copyReadyFrom(PartRequests other) {
        other.requests.forEach((key, request) -> {
            if (request.result() instanceof PartRequest.Ready) {
                requests.put(key, request);
            }
        });
    }

    private static Optional<Selection.Part> stillUsable(@Nullable Selection inUse, PartName name) {
        return Optional.ofNullable(inUse)
                .flatMap(selection -> selection.part(name))
                .filter(part -> !part.provider().isGone() && !part.request().hasFailed());
    }
}
