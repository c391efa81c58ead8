package dev.bobbin.admin.internal;

import static java.util.Comparator.naturalOrder;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolEventListener;
import dev.bobbin.api.PoolHealth;
import dev.bobbin.api.PoolHealth.Finding;
import dev.bobbin.api.PoolHealth.Status;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolStats;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.api.StoredPool;
import dev.bobbin.spi.Render;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** All of {@link PoolAdmin} that is the same in every host. A host adds where its pools are and how they are changed. */
public abstract class AbstractAdmin implements PoolAdmin {
    /** A pool that runs, with the id by which the monitor knows it. */
    public record Running(String id, PoolInfo info, ManagedPool pool) {}

    protected final Mailboxes mailboxes;
    private final Consumer<String> warnings;

    protected AbstractAdmin(Consumer<String> warnings) {
        this.warnings = warnings;
        mailboxes = new Mailboxes(warnings);
    }

    /** Returns the pool that runs under this name. */
    protected abstract Optional<Running> running(String name);

    /** Returns the monitor that is told of this host's pools. */
    protected abstract Monitor monitor();

    /** Starts the monitor's thread if it could not be started before, and returns whether it makes its rounds. */
    protected abstract boolean resumeWatching();

    /** Returns what else is wrong with the host, each as a sentence. They make the health a warning. */
    protected List<String> hostTroubles() {
        return List.of();
    }

    @Override
    public List<PoolInfo> pools() {
        return stored().stream().map(StoredPool::info).toList();
    }

    @Override
    public Optional<PoolStats> stats(String name) {
        return running(name).map(found -> found.pool().stats());
    }

    @Override
    public Optional<PoolActivity> activity(String name) {
        return running(name).map(found -> found.pool().activity());
    }

    @Override
    public Optional<PoolReport> report(String name) {
        resumeWatching();
        return running(name).map(found -> monitor().watch(found.id()).report(found.info(), found.pool()));
    }

    @Override
    public Optional<TaskStack> stack(String name, long taskId) {
        return running(name).flatMap(found -> new TaskActions(found.pool()).stack(taskId));
    }

    @Override
    public Change limit(String name, String owner, Map<String, String> limits) {
        if (limits.isEmpty()) {
            throw new IllegalArgumentException("no limit is given; expected maxThreads or maxQueued");
        }
        Map<String, String> changes = new LinkedHashMap<>();
        limits.forEach((limit, value) -> {
            if (Stream.of("maxThreads", "maxQueued").noneMatch(limit::equalsIgnoreCase)) {
                throw new IllegalArgumentException(limit + " is not a limit; expected maxThreads or maxQueued");
            }
            changes.put("owner." + named(owner) + "." + limit, value);
        });
        return update(name, changes);
    }

    @Override
    public Action interrupt(String name, long taskId) {
        return logged(actionsOn(name).interrupt(taskId));
    }

    @Override
    public Action interruptOwner(String name, String owner) {
        return logged(actionsOn(name).interruptOwner(named(owner)));
    }

    @Override
    public Action cancelWaiting(String name, String owner) {
        return logged(actionsOn(name).cancelWaiting(named(owner)));
    }

    @Override
    public void addListener(PoolEventListener listener) {
        mailboxes.add(listener, "The event listener " + listener.getClass().getName());
    }

    @Override
    public void removeListener(PoolEventListener listener) {
        mailboxes.remove(listener);
    }

    @Override
    public PoolHealth health() {
        List<Finding> findings = new ArrayList<>();
        pools().forEach(pool -> findings.addAll(healthOf(pool)));
        if (findings.isEmpty()) {
            findings.add(finding("", Status.OK, "no pool is configured"));
        }
        waitingConsumers()
                .forEach(waiting ->
                        findings.add(finding(waiting.pool(), Status.WARN, waiting.bundle() + " waits for this pool")));
        if (!resumeWatching()) {
            findings.add(finding("", Status.WARN, "no alerts are raised: their thread cannot start, or has stalled"));
        }
        if (!mailboxes.resume()) {
            findings.add(finding("", Status.WARN, "a listener gets no events: its thread cannot start"));
        }
        hostTroubles().forEach(trouble -> findings.add(finding("", Status.WARN, trouble)));
        Status worst =
                findings.stream().map(Finding::status).max(naturalOrder()).orElseThrow();
        return new PoolHealth(worst, List.copyOf(findings));
    }

    private TaskActions actionsOn(String name) {
        return running(name)
                .map(found -> new TaskActions(found.pool()))
                .orElseThrow(() -> new IllegalArgumentException("no running pool is named '" + name + "'"));
    }

    private Action logged(Action action) {
        warnings.accept("On request: " + action.message());
        return action;
    }

    private List<Finding> healthOf(PoolInfo pool) {
        if (!pool.status().isRunning()) {
            Status status = pool.status() == PoolStatus.WAITING ? Status.UNAVAILABLE : Status.CRITICAL;
            return List.of(finding(pool.name(), status, pool.status() + ": " + pool.cause()));
        }
        List<Diagnosis.Finding> alerts;
        try {
            alerts = running(pool.name())
                    .map(found -> monitor().watch(found.id()).findings(found.info(), found.pool()))
                    .orElse(List.of());
        } catch (RuntimeException | LinkageError failure) {
            // A reading calls the pool's queue, which may be anyone's.
            return List.of(finding(pool.name(), Status.WARN, "cannot be measured: " + failure));
        }
        if (alerts.isEmpty()) {
            return List.of(finding(pool.name(), Status.OK, pool.status().name()));
        }
        // Of the alerts, only starvation never clears by itself.
        return alerts.stream()
                .map(alert -> finding(
                        pool.name(),
                        alert.kind() == PoolEvent.Kind.STARVED ? Status.CRITICAL : Status.WARN,
                        alert.kind() + ": " + alert.message()))
                .toList();
    }

    private static Finding finding(String pool, Status status, String message) {
        return new Finding(pool, status, Render.plain(message));
    }

    private static String named(String owner) {
        if (owner.isBlank()) {
            throw new IllegalArgumentException("the owner's name is empty");
        }
        return owner;
    }
}
