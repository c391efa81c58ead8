package dev.bobbin.runtime;

import dev.bobbin.api.PartInfo;
import dev.bobbin.api.PartKind;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.Provider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Tracks the provider services. Even getting one runs its bundle's code, so that is done in the background. */
final class PartCatalog implements AutoCloseable {
    /** How long a leaving provider stays while a successor gets ready, which spares its pools the stand-in. */
    static final Duration HANDOVER = Duration.ofMillis(500);

    private final BundleContext context;
    private final Background background;
    private final Log log;
    private final Runnable onChange;
    private final Consumer<Offer> onLeave;
    private final Set<Candidate> candidates = ConcurrentHashMap.newKeySet();
    private final List<Tracker> trackers;

    /** {@code onLeave} is called on the thread that unregisters the service, once it is out of the catalog. */
    PartCatalog(BundleContext context, Background background, Log log, Runnable onChange, Consumer<Offer> onLeave) {
        this.context = context;
        this.background = background;
        this.log = log;
        this.onChange = onChange;
        this.onLeave = onLeave;
        this.trackers = Stream.of(PartKind.values()).map(Tracker::new).toList();
    }

    void open() {
        trackers.forEach(Tracker::open);
    }

    @Override
    public void close() {
        trackers.forEach(Tracker::close);
    }

    /** Returns the highest-ranked provider of a part. */
    Optional<Offer> best(Need need) {
        return offers().filter(need::isMetBy).max(Comparator.comparing(Offer::reference));
    }

    /** Says that a part is not there, which ones are, and which providers of its kind have not given a name. */
    String whyMissing(Need need) {
        List<String> names = offers().filter(offer -> offer.kind() == need.kind())
                .map(Offer::name)
                .distinct()
                .sorted()
                .toList();
        StringBuilder cause = new StringBuilder()
                .append(PartSettings.missing(need.kind(), need.name(), names).getMessage());
        candidates.stream()
                .filter(candidate -> candidate.kind == need.kind())
                .map(candidate -> candidate.trouble)
                .filter(trouble -> !trouble.isEmpty())
                .sorted()
                .forEach(trouble -> cause.append("; ").append(trouble));
        return cause.toString();
    }

    List<PartInfo> parts() {
        return offers().sorted(Comparator.comparing(Offer::kind)
                        .thenComparing(Offer::name, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Offer::reference, Comparator.reverseOrder()))
                .map(Offer::info)
                .toList();
    }

    /** Returns a future for each provider, done once it has given its name, failed to, or run out of time. */
    List<CompletableFuture<Void>> introductions() {
        return candidates.stream().map(candidate -> candidate.heard).toList();
    }

    private Stream<Offer> offers() {
        return candidates.stream().flatMap(candidate -> Stream.ofNullable(candidate.offer));
    }

    private static Class<?> serviceOf(PartKind kind) {
        return switch (kind) {
            case QUEUE -> QueueProvider.class;
            case POLICY -> PolicyProvider.class;
            case FACTORY -> ThreadFactoryProvider.class;
            case CONTEXT -> ContextProvider.class;
        };
    }

    /** A provider service, from the moment it is registered. */
    private final class Candidate {
        private final PartKind kind;
        private final ServiceReference<?> reference;
        private final String bundle;
        private final CompletableFuture<Void> heard = new CompletableFuture<>();
        private final FutureTask<?> introduction = new FutureTask<>(this::introduce, null);
        private volatile @Nullable Offer offer;
        private volatile String trouble = "";

        Candidate(PartKind kind, ServiceReference<?> reference) {
            this.kind = kind;
            this.reference = reference;
            this.bundle = Describe.bundle(reference.getBundle());
        }

        private void introduce() {
            String silent = "it has not given its name in " + Offer.PATIENCE.toSeconds() + " s";
            Alarm silence = new Alarm(background, Offer.PATIENCE, () -> announce(silent));
            String cause = "";
            try {
                if (!(context.getService(reference) instanceof Provider<?> provider)) {
                    throw new IllegalArgumentException("the service could not be made");
                }
                offer = new Offer(kind, reference, provider, background);
            } catch (Throwable failure) {
                cause = Describe.failure(failure);
            }
            silence.disarm();
            announce(cause);
        }

        /** Tells the pools, along with the cause if the provider cannot be used. */
        private void announce(String cause) {
            // A service that was on its way out when we asked is not at fault.
            if (cause.isEmpty() || !candidates.contains(this) || reference.getBundle() == null) {
                trouble = "";
            } else {
                trouble = "a " + kind.key() + " provider of bundle " + bundle + " cannot be used: " + cause;
                log.warn(trouble);
            }
            onChange.run();
            heard.complete(null);
        }
    }

    private final class Tracker extends ServiceTracker<Object, Candidate> {
        private final PartKind kind;

        Tracker(PartKind kind) {
            super(PartCatalog.this.context, serviceOf(kind).getName(), null);
            this.kind = kind;
        }

        @Override
        public Candidate addingService(ServiceReference<Object> reference) {
            Candidate candidate = new Candidate(kind, reference);
            candidates.add(candidate);
            background.execute(candidate.introduction);
            return candidate;
        }

        @Override
        public void modifiedService(ServiceReference<Object> reference, Candidate candidate) {
            onChange.run();
        }

        @Override
        public void removedService(ServiceReference<Object> reference, Candidate candidate) {
            if (candidate.offer != null) {
                // A successor may have been registered a moment ago.
                new Deadline(HANDOVER).linger(introductions());
            }
            candidates.remove(candidate);
            candidate.introduction.cancel(true);
            candidate.heard.complete(null);
            Offer offer = candidate.offer;
            if (offer != null) {
                onLeave.accept(offer);
                context.ungetService(reference);
            }
            onChange.run();
        }
    }
}
