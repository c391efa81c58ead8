package dev.bobbin.runtime;

import static java.util.stream.Collectors.joining;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parts that can be had for some settings at one moment.
 *
 * @param config the settings
 * @param parts the parts there are, in the order in which the settings name them
 * @param problems why the others cannot be had from their best providers
 * @param pending whether a provider has yet to answer
 */
record Selection(PoolConfig config, List<Part> parts, List<PartRequest.Failed> problems, boolean pending) {
    /** A queue, policy, factory or propagator, and the request that it came from. */
    record Part(PartRequest request, Object instance) {
        NamedProvider provider() {
            return request.provider();
        }
    }

    boolean isComplete() {
        return !pending && problems.isEmpty();
    }

    boolean hasEveryPart() {
        return parts.size() == PartName.allIn(config).size();
    }

    String cause() {
        return problems.stream().map(PartRequest.Failed::cause).collect(joining("; "));
    }

    boolean hasBadSettings() {
        return problems.stream().anyMatch(PartRequest.Failed::badSettings);
    }

    Selection without(NamedProvider provider) {
        return new Selection(
                config,
                parts.stream().filter(part -> part.provider() != provider).toList(),
                problems,
                pending);
    }

    /** Returns whether the two have the same settings and the same parts. */
    boolean isWiredLike(Selection other) {
        return config.equals(other.config) && requests().equals(other.requests());
    }

    List<PartRequest> requests() {
        return parts.stream().map(Part::request).toList();
    }

    Optional<Part> part(PartName name) {
        return parts.stream().filter(part -> name.isMadeBy(part.provider())).findFirst();
    }

    Optional<Part> queue() {
        return part(new PartName(PartKind.QUEUE, config.queue()));
    }

    List<PartInfo> describe() {
        return PartName.allIn(config).stream()
                .map(name -> part(name).map(part -> part.provider().info()).orElseGet(name::standInInfo))
                .toList();
    }

    /** Names the queues and factories that come or go when a pool changes from {@code before} to this. */
    String describeChangeFrom(@Nullable Selection before) {
        List<PartRequest> old = before == null ? List.of() : before.requests();
        return Stream.concat(requests().stream(), old.stream())
                .filter(request -> old.contains(request) != requests().contains(request))
                .map(PartRequest::provider)
                .filter(provider -> provider.kind() == PartKind.QUEUE || provider.kind() == PartKind.FACTORY)
                .map(NamedProvider::toString)
                .collect(joining(" and "));
    }

    /** Says where the parts of one kind come from, for the engine's messages about their faults. */
    String sourceOf(PartKind kind) {
        String bundles = parts.stream()
                .filter(part -> part.provider().kind() == kind)
                .map(part -> "bundle " + part.provider().bundle())
                .distinct()
                .collect(joining(" or "));
        return bundles.isEmpty() ? "the runtime's stand-ins" : bundles;
    }
}
