package dev.bobbin.launcher.inside;

import dev.bobbin.api.ThreadPool;
import dev.bobbin.launcher.inside.BundleJar.Component;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.hooks.service.EventListenerHook;
import org.osgi.framework.hooks.service.FindHook;

/**
 * Runs the plug-ins among some bundles, and no application. Every bundle is installed, as a plug-in may import its
 * packages. Only the components that provide parts are started, with those that they need, even where one bundle holds
 * both a plug-in and an application.
 */
final class PlugIns {
    /** The jars that could not be used, with the causes, and those that were started. */
    record Result(Map<Path, String> faults, List<Path> started) {}

    private final BundleContext context;
    private final Map<Path, String> faults = new HashMap<>();
    private final Map<Path, Bundle> toStart = new LinkedHashMap<>();
    private final Set<Bundle> withActivator = ConcurrentHashMap.newKeySet();

    private PlugIns(BundleContext context) {
        this.context = context;
    }

    static Result start(List<Path> files, BundleContext context) {
        PlugIns plugIns = new PlugIns(context);
        List<BundleJar> jars = plugIns.read(files);
        Set<Component> needed = needed(jars);
        jars.forEach(jar -> plugIns.install(
                jar, jar.components().stream().filter(needed::contains).toList()));
        plugIns.hidePoolsFromActivators();
        plugIns.toStart.forEach(plugIns::start);
        return new Result(plugIns.faults, List.copyOf(plugIns.toStart.keySet()));
    }

    private List<BundleJar> read(List<Path> files) {
        List<BundleJar> jars = new ArrayList<>();
        for (Path file : files) {
            try {
                jars.add(BundleJar.read(file));
            } catch (IOException e) {
                faults.put(file, "it cannot be read: " + e.getMessage());
            }
        }
        return jars;
    }

    private static Set<Component> needed(List<BundleJar> jars) {
        Set<String> services = new HashSet<>(BundleJar.PROVIDERS);
        Set<Component> needed = new HashSet<>();
        do {
            jars.stream()
                    .flatMap(jar -> jar.components().stream())
                    .filter(component -> component.providesAny(services))
                    .forEach(needed::add);
        } while (services.addAll(
                needed.stream().flatMap(component -> component.needs().stream()).toList()));
        return needed;
    }

    private void install(BundleJar jar, List<Component> components) {
        boolean runs = jar.activatorProvides() || !components.isEmpty();
        try {
            Path content = runs ? context.getDataFile("trimmed.jar").toPath() : jar.file();
            if (runs) {
                jar.copyWithOnly(components, content);
            }
            try (InputStream bytes = Files.newInputStream(content)) {
                Bundle bundle = context.installBundle(jar.file().toUri().toString(), bytes);
                if (runs) {
                    toStart.put(jar.file(), bundle);
                }
                if (jar.activatorProvides()) {
                    withActivator.add(bundle);
                }
            }
        } catch (IOException | BundleException e) {
            // Of two copies of a bundle, a launcher runs the first.
            if (!(e instanceof BundleException refusal
                    && refusal.getType() == BundleException.DUPLICATE_BUNDLE_ERROR)) {
                faults.put(jar.file(), "it cannot be installed: " + e.getMessage());
            }
        }
    }

    private void start(Path file, Bundle bundle) {
        try {
            bundle.start();
        } catch (BundleException e) {
            faults.put(file, "it cannot start: " + e.getMessage() + (e.getCause() == null ? "" : " " + e.getCause()));
        }
    }

    /** An activator cannot be run in part. If it is an application's too, it finds no pool to run its jobs on. */
    private void hidePoolsFromActivators() {
        FindHook onLookUp = (seeker, name, filter, all, found) -> {
            if (withActivator.contains(seeker.getBundle())) {
                found.removeIf(PlugIns::isPool);
            }
        };
        EventListenerHook onEvent = (event, listeners) -> {
            if (isPool(event.getServiceReference())) {
                listeners.keySet().removeIf(listener -> withActivator.contains(listener.getBundle()));
            }
        };
        context.registerService(FindHook.class, onLookUp, null);
        context.registerService(EventListenerHook.class, onEvent, null);
    }

    private static boolean isPool(ServiceReference<?> service) {
        return service.getProperty(ThreadPool.NAME_PROPERTY) != null;
    }
}
