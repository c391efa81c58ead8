package dev.bobbin.itests.osgi;

import dev.bobbin.itests.bundles.NumberPropagator;
import dev.bobbin.itests.bundles.Producer;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.TestBundle;
import dev.bobbin.itests.ledger.Ledger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.osgi.framework.Bundle;

/** The soak's random changes: to settings, to plug-in bundles and to producer bundles. */
final class Churn {
    static final List<String> POOLS = List.of("wide", "single", "tight", "full");

    private static final List<String> PRODUCERS = List.of("producer.a", "producer.b", "producer.c");
    private static final List<String> PLUGINS = List.of(
            "dev.bobbin.queue.array",
            "dev.bobbin.queue.linked",
            "dev.bobbin.queue.priority",
            "dev.bobbin.queue.synchronous",
            "dev.bobbin.queue.fair",
            "dev.bobbin.policies",
            "dev.bobbin.factories",
            "com.acme",
            "com.rival");

    /** These are updated and never left stopped, since each submitter would wait for them. */
    private static final List<String> PROPAGATORS = List.of("com.number", "com.other");

    private final Container osgi;
    private final Random random;
    private final Map<String, TestBundle> made = new HashMap<>();
    private final List<String> stopped = new ArrayList<>();
    private final Map<String, Integer> tally = new TreeMap<>();

    Churn(Container osgi, long seed) {
        this.osgi = osgi;
        this.random = new Random(seed);
        made.put("com.acme", Scene.plugin("com.acme", "acme", 0));
        made.put("com.rival", Scene.plugin("com.rival", "linked", 1));
        made.put("com.other", Scene.plugin("com.other", "other", 0));
        made.put(
                "com.number",
                TestBundle.named("com.number")
                        .activator(NumberPropagator.class)
                        .importing(Ledger.class.getPackageName()));
        for (String name : PRODUCERS) {
            made.put(
                    name,
                    TestBundle.named(name)
                            .activator(Producer.class)
                            .importing(Ledger.class.getPackageName())
                            .header("Seed", String.valueOf(random.nextLong())));
        }
    }

    void begin() throws Exception {
        install("com.acme");
        install("com.rival");
        for (String propagator : PROPAGATORS) {
            install(propagator);
        }
        for (String pool : POOLS) {
            osgi.configure(pool, settings(pool));
        }
        for (String producer : PRODUCERS) {
            install(producer);
        }
    }

    void end() throws Exception {
        for (String producer : PRODUCERS) {
            osgi.bundle(producer).stop();
        }
    }

    /** Returns how many changes of each kind were made. */
    Map<String, Integer> tally() {
        return tally;
    }

    /** Makes one change. Half are waited for; the others race with the next. */
    void change() throws Exception {
        int dice = random.nextInt(100);
        String kind;
        if (dice < 5) {
            String name = PROPAGATORS.get(random.nextInt(PROPAGATORS.size()));
            osgi.bundle(name).update(made.get(name).open());
            kind = "update";
        } else if (dice < 50) {
            String pool = POOLS.get(random.nextInt(POOLS.size()));
            osgi.store(pool, settings(pool));
            kind = "edit";
        } else if (stopped.size() == 2 || (dice < 60 && !stopped.isEmpty())) {
            // With two stopped at most, there is always a producer, and most edits find their parts.
            osgi.bundle(stopped.remove(0)).start();
            kind = "start";
        } else {
            List<String> names = dice < 85 ? PLUGINS : PRODUCERS;
            kind = disturb(names.get(random.nextInt(names.size())));
        }
        tally.merge(kind, 1, Integer::sum);
        if (random.nextBoolean()) {
            osgi.awaitApplied();
        }
    }

    private String disturb(String name) throws Exception {
        Bundle bundle = osgi.bundle(name);
        if (stopped.remove(name)) {
            bundle.start();
            return "start";
        }
        switch (random.nextInt(4)) {
            case 0 -> {
                bundle.stop();
                stopped.add(name);
                return "stop";
            }
            case 1 -> {
                bundle.update(made.containsKey(name) ? made.get(name).open() : null);
                return "update";
            }
            case 2 -> {
                osgi.refresh(bundle);
                return "refresh";
            }
            default -> {
                bundle.uninstall();
                osgi.refresh(bundle);
                install(name);
                return "reinstall";
            }
        }
    }

    private void install(String name) throws Exception {
        if (made.containsKey(name)) {
            osgi.install(made.get(name));
        } else {
            osgi.install(name);
        }
    }

    private String[] settings(String pool) {
        List<String> settings = new ArrayList<>(List.of(
                "context=" + any("number", "number", "number,other"),
                "factory=" + any("platform", "acme", Runtime.version().feature() >= 21 ? "virtual" : "platform"),
                "factory.prefix=soak-" + pool + any("", "-b"),
                "policy="
                        + (pool.equals("full")
                                ? any("caller-runs", "block")
                                : any("abort", "caller-runs", "block", "discard", "discard-oldest", "acme")),
                "keepAlive=" + any("1ms", "60s"),
                "coreTimeout=" + any("true", "false"),
                "growth=" + any("eager", "queue-first"),
                "timing=" + any("sampled", "all")));
        if (random.nextBoolean() && !pool.equals("single")) {
            settings.add(any("owner", "owner.producer.a", "owner.tenant-0") + ".maxThreads=" + any("1", "2", "50%"));
        }
        if (random.nextBoolean() && (pool.equals("tight") || pool.equals("full"))) {
            settings.add(any("owner", "owner.producer.b") + ".maxQueued=" + any("1", "4"));
        }
        String queue = "queue=" + any("linked", "array", "priority", "fair", "acme");
        String roomy = "queue.capacity=" + any("20000", "50000");
        settings.addAll(
                switch (pool) {
                    case "wide" ->
                        List.of(
                                queue,
                                roomy,
                                "core=" + random.nextInt(5),
                                "max=4",
                                "sizing=" + any("fixed", "fixed", "adaptive"));
                    // Its one limit is fixed, as a limit that changes under a submitter promises no order.
                    case "single" -> List.of(queue, roomy, "core=1", "max=1", "owner.producer.a.maxThreads=2");
                    case "full" -> List.of(queue, "queue.capacity=1", "core=1", "max=1");
                    default -> tightSettings(queue);
                });
        return settings.toArray(String[]::new);
    }

    private List<String> tightSettings(String queue) {
        List<String> settings = new ArrayList<>(List.of("core=1", "max=" + any("1", "2", "3")));
        settings.addAll(
                random.nextInt(5) == 0
                        ? List.of("queue=synchronous")
                        : List.of(queue, "queue.capacity=" + any("1", "8", "64")));
        if (random.nextBoolean()) {
            settings.addAll(List.of("queueTimeout=1ms", "runTimeout=1m"));
        }
        return settings;
    }

    private String any(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
