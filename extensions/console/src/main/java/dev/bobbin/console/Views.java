package dev.bobbin.console;

import dev.bobbin.api.PoolActivity;
import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolEvent;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.api.PoolReport.Advice.Topic;
import dev.bobbin.api.StoredPool;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the page asks for, ready to be written as JSON. Its size does not grow with a pool's threads. */
final class Views {
    private static final int GLANCE_SAMPLES = 60;
    private static final int MOST_TASKS = 50;

    /** The advice that says why tasks wait, which belongs on the first page too. */
    private static final Set<Topic> URGENT = Set.of(Topic.OWNER, Topic.BACKLOG);

    private final PoolAdmin admin;
    private final Trends trends;

    Views(PoolAdmin admin, Trends trends) {
        this.admin = admin;
        this.trends = trends;
    }

    Map<String, Object> overview() {
        List<Map<String, Object>> pools = admin.stored().stream()
                .map(pool -> describe(pool, report -> load(pool, report, GLANCE_SAMPLES, URGENT)))
                .toList();
        return Map.of("pools", pools, "waitingConsumers", admin.waitingConsumers());
    }

    /** Describes the configuration with this PID; without one, the first of this name, which is the one that runs. */
    Map<String, Object> detail(String name, String pid) {
        StoredPool pool = admin.stored().stream()
                .filter(one -> pid.isEmpty() ? name.equals(one.info().name()) : pid.equals(one.pid()))
                .findFirst()
                .orElseThrow(() -> new NoSuchElementException(
                        pid.isEmpty() ? "There is no pool named " + name + "." : "This pool has been deleted."));
        return join(
                Map.of("stored", pool.settings(), "available", admin.parts()),
                describe(
                        pool,
                        report -> join(load(pool, report, Trends.KEPT, EnumSet.allOf(Topic.class)), activity(report))));
    }

    PoolAdmin.TaskStack stack(String name, long taskId) {
        return admin.stack(name, taskId).orElseThrow(() -> new NoSuchElementException("This task has ended."));
    }

    /** Returns what every pool has, with the {@code figures} of one that runs. */
    private Map<String, Object> describe(StoredPool pool, Function<PoolReport, Map<String, Object>> figures) {
        PoolInfo info = pool.info();
        Map<String, Object> always = Map.of("pid", pool.pid(), "file", pool.file(), "info", info, "notices", List.of());
        // A report goes by the name, and a configuration that lost the name must not show the winner's figures.
        if (!info.status().isRunning()) {
            return join(always, Map.of("notices", List.of(notice(info.status(), info.cause()))));
        }
        try {
            return join(always, admin.report(info.name()).map(figures).orElse(Map.of()));
        } catch (RuntimeException | LinkageError failure) {
            // A report calls the pool's queue, which may be anyone's. The form that replaces it must still work.
            return join(always, Map.of("notices", List.of(notice("UNMEASURED", failure.toString()))));
        }
    }

    private Map<String, Object> load(StoredPool pool, PoolReport report, int samples, Set<Topic> topics) {
        List<Map<String, Object>> notices = Stream.concat(
                        report.alerts().stream().map(alert -> notice(alert.kind(), alert.message())),
                        report.advice().stream()
                                .filter(advice -> topics.contains(advice.topic()))
                                .map(advice -> notice("ADVICE", advice.message())))
                .toList();
        return Map.of(
                "stats", report.stats(),
                "oldestWait", report.activity().oldestWait(),
                "owners", owners(report),
                "samples", trends.last(pool.pid(), samples),
                "notices", notices);
    }

    private static Map<String, Object> activity(PoolReport report) {
        PoolActivity activity = report.activity();
        return Map.of(
                "running", activity.running().stream().limit(MOST_TASKS).toList(),
                "runningCount", activity.running().size(),
                "stuckCount", report.stuck().size(),
                "consumers", activity.consumers(),
                "failures", activity.failures(),
                "sizing", activity.sizing(),
                "history", report.history().stream().map(Views::event).toList());
    }

    private static List<Map<String, Object>> owners(PoolReport report) {
        PoolConfig config = PoolConfig.parse(report.info().settings());
        return report.activity().owners().stream()
                .map(load -> {
                    String owner = load.owner();
                    String prefix = "owner." + owner;
                    return Map.of(
                            "owner", owner,
                            "running", share(load.running(), config.ownerMaxThreads(owner), prefix + ".maxThreads"),
                            "waiting", share(load.waiting(), config.ownerMaxQueued(owner), prefix + ".maxQueued"));
                })
                .toList();
    }

    /** What an owner holds, the most that it may, and the key that sets that. */
    private static Map<String, Object> share(int tasks, int most, String key) {
        return Map.of("tasks", tasks, "most", most, "key", PoolConfig.canonicalKey(key));
    }

    private static Map<String, Object> notice(Object kind, String message) {
        return Map.of("kind", kind, "message", message);
    }

    /** Leaves out the stacks that an event may carry. */
    private static Map<String, Object> event(PoolEvent event) {
        return Map.of("time", event.time(), "kind", event.kind(), "message", event.message());
    }

    private static Map<String, Object> join(Map<String, Object> first, Map<String, Object> overriding) {
        Map<String, Object> joined = new HashMap<>(first);
        joined.putAll(overriding);
        return joined;
    }
}
