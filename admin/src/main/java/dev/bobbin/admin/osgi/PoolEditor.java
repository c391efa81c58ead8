package dev.bobbin.admin.osgi;

import static dev.bobbin.runtime.PoolRegistry.FACTORY_PID;
import static org.osgi.service.cm.Configuration.ConfigurationAttribute.READ_ONLY;

import dev.bobbin.admin.internal.Events;
import dev.bobbin.admin.osgi.PoolFile.Saved;
import dev.bobbin.api.PoolAdmin.Change;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.runtime.Dictionaries;
import dev.bobbin.runtime.HostQuirks;
import dev.bobbin.runtime.PoolProperties;
import dev.bobbin.runtime.PoolRegistry;
import dev.bobbin.runtime.PoolState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** Makes changes, one at a time: check, store, wait for the result. */
final class PoolEditor {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final String ANY_BUNDLE = "?";
    private static final String NAME = "name";

    private final PoolRegistry registry;
    private final Supplier<ConfigurationAdmin> configurations;
    private final ServiceReference<?> recipient;
    private final PoolFiles files;
    private final UnreadableFiles unreadable;

    /** {@code recipient} is the service that configuration plug-ins are told the properties are for. */
    PoolEditor(
            PoolRegistry registry,
            Supplier<ConfigurationAdmin> configurations,
            ServiceReference<?> recipient,
            PoolFiles files,
            UnreadableFiles unreadable) {
        this.registry = registry;
        this.configurations = configurations;
        this.recipient = recipient;
        this.files = files;
        this.unreadable = unreadable;
    }

    Change create(String givenName, Map<String, String> settings) {
        String name = PoolConfig.builder(givenName).build().name();
        return change(admin -> {
            if (registry.byName(name).isPresent()) {
                throw new IllegalArgumentException("a pool named '" + name + "' exists already");
            }
            String suffix = freeSuffix(name);
            String pid = FACTORY_PID + "~" + suffix;
            Map<String, String> given = new LinkedHashMap<>(settings);
            if (given.isEmpty() || !suffix.equals(name)) {
                given.putIfAbsent(NAME, name);
            }
            Edit edit = Edit.of(given);
            PoolConfig config = check(pid, edit, given);
            if (!config.name().equals(name)) {
                throw new IllegalArgumentException("name=" + config.name() + " contradicts the name '" + name + "'");
            }
            Saved saved;
            try (PoolFile file = files.openNew(pid)) {
                Configuration configuration = admin.getFactoryConfiguration(FACTORY_PID, suffix, ANY_BUNDLE);
                saved = new StoredSettings(configuration, recipient, file).store(edit, edit);
            }
            return outcome(pid, config, "created", saved);
        });
    }

    Change update(String name, Map<String, String> changes) {
        return update(admin -> existing(name), changes);
    }

    Change updateStored(String pid, Map<String, String> basis, Map<String, String> changes) {
        return update(admin -> unchanged(admin, pid, basis), changes);
    }

    Change delete(String name) {
        return delete(admin -> existing(name));
    }

    Change deleteStored(String pid, Map<String, String> basis) {
        return delete(admin -> unchanged(admin, pid, basis));
    }

    private Change update(Target target, Map<String, String> changes) {
        return change(admin -> {
            PoolState state = target.find(admin);
            String pid = state.pid();
            String damage = unreadable.look().get(state.file());
            if (damage != null) {
                throw new IllegalArgumentException(damage + "; mend the file first");
            }
            Configuration configuration = changeable(admin, state);
            Edit asked = Edit.of(changes);
            boolean hasFile = !state.file().isEmpty();
            PoolConfig config;
            Saved saved;
            try (PoolFile file = hasFile ? files.open(state.file()) : files.openNew(pid)) {
                StoredSettings settings = new StoredSettings(configuration, recipient, file);
                Map<String, Object> seen = settings.current();
                refuseUnknownRemovals(asked, seen, state.info());
                Edit edit = asked.withBlankFieldsOf(seen).withLeftoversOf(pid, seen);
                config = check(pid, edit, edit.applyTo(seen));
                saved = settings.store(edit, hasFile ? edit : new Edit(config.stated(), Set.of()));
            }
            String differences = Events.differences(state.info().settings(), config.toMap());
            String what =
                    state.pool() == null ? "started" : differences.isEmpty() ? "unchanged" : "changed: " + differences;
            return outcome(pid, config, what, saved);
        });
    }

    private Change delete(Target target) {
        return change(admin -> {
            PoolState state = target.find(admin);
            String name = state.info().name();
            Optional<Configuration> configuration =
                    isFileOnly(state) ? Optional.empty() : Optional.of(changeable(admin, state));
            Saved saved = files.delete(name, state.file());
            if (configuration.isPresent()) {
                delete(configuration.get());
            }
            unreadable.look();
            boolean applied = awaitApplied(state.pid());
            String what = applied ? " deleted." : " is being deleted, and has not gone yet.";
            return new Change(applied, saved.lasting(), "Pool " + name + what + " " + saved.message());
        });
    }

    private static void delete(Configuration configuration) throws IOException {
        try {
            if (configuration.getAttributes().contains(READ_ONLY)) {
                configuration.removeAttributes(READ_ONLY);
            }
            configuration.delete();
        } catch (IllegalStateException gone) {
            // File Install has seen the file go, and was quicker.
        }
    }

    /** Returns whether this is a file that File Install could never read, and so has no configuration. */
    private static boolean isFileOnly(PoolState state) {
        return state.pid().equals(state.file());
    }

    private synchronized Change change(Step step) {
        try {
            return step.take(configurations.get());
        } catch (IOException e) {
            throw new UncheckedIOException("Configuration Admin cannot store the change: " + e, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted before the change was stored", e);
        }
    }

    private PoolState existing(String name) {
        return registry.byName(name).orElseThrow(() -> new IllegalArgumentException("no pool is named '" + name + "'"));
    }

    /** Compares with Configuration Admin, since the pool's state may be a change behind. */
    private PoolState unchanged(ConfigurationAdmin admin, String pid, Map<String, String> basis) throws IOException {
        PoolState state = registry.byPid(pid)
                .orElseThrow(() -> new IllegalArgumentException("no pool has the configuration " + pid));
        if (isFileOnly(state)) {
            return state;
        }
        Map<String, Object> seen = Dictionaries.toMap(changeable(admin, state).getProcessedProperties(recipient));
        Map<String, String> stored = PoolProperties.read(pid, seen).stored();
        if (!stored.equals(basis)) {
            throw new ConcurrentModificationException("the settings of "
                    + state.info().name() + " were changed meanwhile: " + Events.differences(basis, stored));
        }
        return state;
    }

    private static Configuration changeable(ConfigurationAdmin admin, PoolState state) throws IOException {
        if (isFileOnly(state)) {
            throw new IllegalArgumentException("File Install has not yet read " + state.file());
        }
        Configuration configuration = admin.getConfiguration(state.pid(), ANY_BUNDLE);
        if (configuration.getProperties() == null) {
            throw new IllegalArgumentException("the configuration " + state.pid() + " has just been deleted");
        }
        // File Install sets this for a read-only file. Anyone else who does, means it.
        if (state.file().isEmpty() && configuration.getAttributes().contains(READ_ONLY)) {
            throw new IllegalArgumentException("the configuration " + state.pid() + " is marked read-only");
        }
        return configuration;
    }

    /** Returns a PID's ending that is safe in any file system and locale, and that nothing else has. */
    private String freeSuffix(String name) {
        String safe = name.replaceAll("[^A-Za-z0-9._-]", "_");
        String stem = safe.substring(0, Math.min(safe.length(), 100));
        String suffix = stem;
        for (int copy = 2; isTaken(FACTORY_PID + "~" + suffix); copy++) {
            suffix = stem + "-" + copy;
        }
        return suffix;
    }

    private boolean isTaken(String pid) {
        return registry.byPid(pid).isPresent() || files.exists(pid);
    }

    private static void refuseUnknownRemovals(Edit edit, Map<String, ?> properties, PoolInfo info) {
        for (String key : edit.removed()) {
            boolean stored =
                    properties.keySet().stream().map(HostQuirks::canonicalKey).anyMatch(key::equals);
            if (PoolConfig.isHostKey(key) || !(stored || info.settings().containsKey(key))) {
                throw new IllegalArgumentException(key + " is not among the pool's settings, so it cannot be removed");
            }
        }
    }

    private PoolConfig check(String pid, Edit edit, Map<String, ?> properties) throws InterruptedException {
        PoolConfig config = PoolProperties.parse(pid, properties);
        // The parser passes over the host's keys, which are not for a user to change from here.
        for (String key : edit.assigned().keySet()) {
            if (!config.stated().containsKey(key)) {
                throw new IllegalArgumentException(key + " is not a pool's setting");
            }
        }
        registry.check(pid, properties);
        return config;
    }

    private Change outcome(String pid, PoolConfig config, String what, Saved saved) {
        boolean settled = awaitApplied(pid);
        Optional<PoolInfo> info = registry.byPid(pid).map(PoolState::info);
        boolean applied = info.filter(
                        now -> now.status().isRunning() && now.settings().equals(config.toMap()))
                .isPresent();
        List<String> sentences = new ArrayList<>();
        if (applied) {
            sentences.add("Pool " + config.name() + " " + what + ".");
        } else {
            String cause = info.map(now -> now.refusedEdit().isEmpty() ? now.cause() : now.refusedEdit())
                    .orElse("");
            String otherwise = settled ? "another change overtook it" : "the runtime is still at work on it";
            sentences.add("The change to " + config.name() + " is stored but not in force: "
                    + (cause.isEmpty() ? otherwise : cause) + ".");
        }
        sentences.add(saved.message());
        config.warnings().forEach(warning -> sentences.add("Warning: " + warning + "."));
        return new Change(applied, saved.lasting(), String.join(" ", sentences));
    }

    private boolean awaitApplied(String pid) {
        try {
            return registry.awaitApplied(pid, PATIENCE);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** Finds the configuration to change, in the change's own turn. */
    private interface Target {
        PoolState find(ConfigurationAdmin admin) throws IOException;
    }

    private interface Step {
        Change take(ConfigurationAdmin admin) throws IOException, InterruptedException;
    }
}
