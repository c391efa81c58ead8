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
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Tracks the provider services. Even getting one runs its bundle's code, so that is done in the background. */
final class PartCatalog implements PartRequests.Providers, AutoCloseable {
    /** How long a leaving provider stays while another of its name gets ready, so that pools need no stand-in. */
    static final Duration HANDOVER = Duration.ofMillis(500);

    private final BundleContext context;
    private final Background background;
    private final Log log;
    private final Runnable onChange;
    private final Consumer<NamedProvider> onLeave;
    private final Set<Service> services = ConcurrentHashMap.newKeySet();
    private final List<Tracker> trackers;

    /** {@code onLeave} is called on the thread that unregisters the service, once it is out of the catalog. */
    PartCatalog(
            BundleContext context, Background background, Log log, Runnable onChange, Consumer<NamedProvider> onLeave) {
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

    @Override
    public Optional<NamedProvider> best(PartName part) {
        return providers().filter(part::isMadeBy).max(Comparator.comparing(NamedProvider::reference));
    }

    /** Says that a part is not there, which ones are, and which providers of its kind have not given a name. */
    @Override
    public String whyMissing(PartName part) {
        List<String> names = providers()
                .filter(provider -> provider.kind() == part.kind())
                .map(NamedProvider::name)
                .distinct()
                .sorted()
                .toList();
        StringBuilder cause = new StringBuilder()
                .append(PartSettings.missing(part.kind(), part.name(), names).getMessage());
        services.stream()
                .filter(service -> service.kind == part.kind())
                .map(service -> service.trouble)
                .filter(trouble -> !trouble.isEmpty())
                .sorted()
                .forEach(trouble -> cause.append("; ").append(trouble));
        return cause.toString();
    }

    List<PartInfo> parts() {
        return providers()
                .sorted(Comparator.comparing(NamedProvider::kind)
                        .thenComparing(NamedProvider::name, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(NamedProvider::reference, Comparator.reverseOrder()))
                .map(NamedProvider::info)
                .toList();
    }

    /** Returns a future for each provider, done once it has given its name, failed to, or run out of time. */
    List<CompletableFuture<Void>> loads() {
        return services.stream().map(service -> service.loaded).toList();
    }

    /** Tries again to load the providers for which there was no memory. */
    void retryFailedLoads() {
        for (Service service : services) {
            if (service.outOfMemory) {
                service.startLoading();
            }
        }
    }

    private Stream<NamedProvider> providers() {
        return services.stream().flatMap(service -> Stream.ofNullable(service.provider));
    }

    private static Class<?> serviceOf(PartKind kind) {
        return switch (kind) {
            case QUEUE -> QueueProvider.class;
            case POLICY -> PolicyProvider.class;
            case FACTORY -> ThreadFactoryProvider.class;
            case CONTEXT -> ContextProvider.class;
        };
    }

    /** A provider service, from the moment it is registered. Loading it means getting it and reading its name. */
    private final class Service {
        private final PartKind kind;
        private final ServiceReference<?> reference;
        private final String bundle;
        private final CompletableFuture<Void> loaded = new CompletableFuture<>();
        private volatile @Nullable Future<?> loading;
        private volatile boolean outOfMemory;
        private volatile @Nullable NamedProvider provider;
        private volatile String trouble = "";

        Service(PartKind kind, ServiceReference<?> reference) {
            this.kind = kind;
            this.reference = reference;
            this.bundle = Describe.bundle(reference.getBundle());
        }

        void startLoading() {
            outOfMemory = false;
            try {
                FutureTask<?> task = new FutureTask<>(this::load, null);
                loading = task;
                background.execute(task);
            } catch (OutOfMemoryError shortage) {
                outOfMemory = true;
            }
        }

        void stopLoading() {
            Future<?> task = loading;
            if (task != null) {
                task.cancel(true);
            }
            loaded.complete(null);
        }

        private void load() {
            try {
                String silent = "it has not given its name in " + NamedProvider.TIMEOUT.toSeconds() + " s";
                Watchdog silence = new Watchdog(background, NamedProvider.TIMEOUT, () -> announce(silent));
                String cause = provider == null ? getProvider() : "";
                silence.cancel();
                announce(cause);
            } catch (OutOfMemoryError shortage) {
                outOfMemory = true;
            }
        }

        /** Returns why the provider cannot be used, or nothing. */
        private String getProvider() {
            try {
                if (!(context.getService(reference) instanceof Provider<?> service)) {
                    return "the service could not be made";
                }
                provider = new NamedProvider(kind, reference, service);
                return "";
            } catch (Throwable failure) {
                outOfMemory = failure instanceof OutOfMemoryError;
                return Describe.failure(failure);
            }
        }

        /** Tells the pools, along with the cause if the provider cannot be used. */
        private void announce(String cause) {
            // A service that was on its way out when we asked is not at fault.
            boolean atFault = !cause.isEmpty() && services.contains(this) && reference.getBundle() != null;
            String before = trouble;
            trouble = atFault ? "a " + kind.key() + " provider of bundle " + bundle + " cannot be used: " + cause : "";
            if (atFault && !trouble.equals(before)) {
                log.warn(trouble);
            }
            onChange.run();
            loaded.complete(null);
        }
    }

    private final class Tracker extends ServiceTracker<Object, Service> {
        private final PartKind kind;

        Tracker(PartKind kind) {
            super(PartCatalog.this.context, serviceOf(kind).getName(), null);
            this.kind = kind;
        }

        @Override
        public Service addingService(ServiceReference<Object> reference) {
            Service service = new Service(kind, reference);
            services.add(service);
            service.startLoading();
            return service;
        }

        @Override
        public void modifiedService(ServiceReference<Object> reference, Service service) {
            onChange.run();
        }

        @Override
        public void removedService(ServiceReference<Object> reference, Service service) {
            if (service.provider != null) {
                // A successor may have been registered a moment ago.
                new Deadline(HANDOVER).awaitKeepingInterrupt(loads());
            }
            services.remove(service);
            service.stopLoading();
            NamedProvider provider = service.provider;
            if (provider != null) {
                onLeave.accept(provider);
                context.ungetService(reference);
            }
            onChange.run();
        }
    }
}
