package dev.bobbin.launcher;

import static dev.bobbin.launcher.Launch.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.bobbin.launcher.Prometheus.Sample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.util.tracker.ServiceTracker;

/** Prometheus scrapes three launchers on loopback, set up as the manual says, with the distribution's rules. */
@EnabledIfSystemProperty(named = "fleet", matches = "true")
class FleetIT {
    private static final Path RULES = Launch.INSTALL.resolve("monitoring/alerts.yml");
    private static final String ORDERS = "deploy/dev.bobbin.pool-orders.cfg";
    private static final List<Launch> LAUNCHERS = new ArrayList<>();
    private static final List<String> INSTANCES = new ArrayList<>();

    @TempDir
    static Path folder;

    private static Prometheus prometheus;

    @BeforeAll
    static void start() throws Exception {
        Path password = Files.writeString(folder.resolve("prometheus.password"), "one for the fleet\n");
        for (int i = 0; i < 3; i++) {
            Path home = Files.createDirectories(home(i).resolve("deploy")).getParent();
            Files.createSymbolicLink(home.resolve("prometheus.password"), password);
            Files.writeString(home.resolve(ORDERS), "core=2");
            new TestBundle("shop", "org.osgi.framework,org.osgi.util.tracker")
                    .activator(Shop.class)
                    .writeTo(home.resolve("deploy/shop.jar"));
            LAUNCHERS.add(Launch.start(home, "--headless", "--prometheus=127.0.0.1:0"));
        }
        for (Launch launcher : LAUNCHERS) {
            INSTANCES.add(launcher.awaitInLog("Prometheus: http://(\\S+)/metrics"));
        }
        String targets = String.join("\", \"", INSTANCES);
        Files.copy(RULES, folder.resolve("alerts.yml"));
        Files.writeString(
                folder.resolve("prometheus.yml"),
                "global: {scrape_interval: 2s, evaluation_interval: 1s}\n"
                        + fromTheManual("yaml").replace("127.0.0.1:9464", targets));
        prometheus = new Prometheus(folder);
        eventually(() -> assertThat(prometheus.query("bobbin_pool_info{name='orders'}"))
                .extracting(sample -> sample.label("instance"))
                .containsExactlyInAnyOrderElementsOf(INSTANCES));
    }

    @AfterAll
    static void stop() {
        LAUNCHERS.forEach(Launch::close);
        if (prometheus != null) {
            prometheus.close();
        }
    }

    @Test
    void promtoolAcceptsTheRulesAndEachFiresForItsOwnTrouble() throws Exception {
        Path cases = Path.of("src/test/resources/alerts-test.yml").toAbsolutePath();

        Launch promtool = Sh.run(folder, "promtool check rules alerts.yml; promtool test rules '" + cases + "' >&2");

        assertThat(promtool.out()).contains("SUCCESS");
    }

    @Test
    void everyMetricThatTheRulesNameIsServed() throws IOException {
        List<String> names = Pattern.compile("bobbin_\\w+")
                .matcher(Files.readString(RULES))
                .results()
                .map(name -> name.group())
                .toList();

        assertThat(names).isNotEmpty().allSatisfy(FleetIT::assertReturnsData);
    }

    @ParameterizedTest
    @MethodSource("dashboardQueries")
    void aQueryOfTheDashboardReturnsData(String query) {
        assertReturnsData(query.replaceAll("\\$(job|instance|pool)\\b", ".+")
                .replace("$__rate_interval", "1m")
                .replaceAll("^label_values\\((.*), (\\w+)\\)$", "count by ($2) ($1)"));
    }

    @Test
    void aRefusedEditFiresItsAlertOnThatInstanceAloneUntilItIsRepaired() throws Exception {
        String firing = "ALERTS{alertname='BobbinEditRefused', alertstate='firing'}";
        assertThat(prometheus.query(firing)).isEmpty();

        Files.writeString(home(0).resolve(ORDERS), "core=2\npolicy=caller-runs");
        Files.writeString(home(1).resolve(ORDERS), "core=2\npolicy=caler-runs");
        Files.writeString(home(2).resolve(ORDERS), "core=2\npolicy=caller-runs");

        eventually(() -> assertThat(prometheus.query(firing))
                .extracting(alert -> alert.label("name") + " on " + alert.label("instance"))
                .containsExactly("orders on " + INSTANCES.get(1)));
        eventually(() -> assertThat(settingsOf(0)).isEqualTo(settingsOf(2)).isNotEqualTo(settingsOf(1)));
        assertThat(Launch.run(home(1), "-c", "pool:show orders").out()).contains("caler-runs");

        Files.writeString(home(1).resolve(ORDERS), "core=2\npolicy=caller-runs");

        eventually(() -> assertThat(prometheus.query(firing)).isEmpty());
        eventually(() -> assertThat(settingsOf(1)).isEqualTo(settingsOf(0)));
    }

    static Stream<String> dashboardQueries() throws IOException {
        JsonObject dashboard = JsonParser.parseString(
                        Files.readString(Launch.INSTALL.resolve("monitoring/dashboard.json")))
                .getAsJsonObject();
        return Stream.concat(
                        objects(dashboard, "panels")
                                .flatMap(panel -> objects(panel, "targets"))
                                .map(target -> target.get("expr")),
                        objects(dashboard.getAsJsonObject("templating"), "list")
                                .filter(variable ->
                                        variable.get("type").getAsString().equals("query"))
                                .map(variable -> variable.get("query")))
                .map(JsonElement::getAsString);
    }

    private static Stream<JsonObject> objects(JsonObject parent, String array) {
        return parent.getAsJsonArray(array).asList().stream().map(JsonElement::getAsJsonObject);
    }

    private static void assertReturnsData(String query) {
        eventually(() -> assertThat(prometheus.query(query))
                .as(query)
                .extracting(Sample::value)
                .anyMatch(value -> !value.equals("NaN")));
    }

    private static List<String> settingsOf(int instance) throws Exception {
        return prometheus.query(fromTheManual("promql")).stream()
                .filter(sample -> sample.label("instance").equals(INSTANCES.get(instance)))
                .map(sample -> sample.label("settings"))
                .toList();
    }

    private static String fromTheManual(String language) throws IOException {
        return Files.readString(Path.of("../docs/fleet.md"))
                .split("```" + language + "\n", 2)[1]
                .split("```", 2)[0];
    }

    private static Path home(int instance) {
        return folder.resolve("home" + instance);
    }

    /** Keeps one task at a time in the pool: each sleeps, and then submits the next. */
    public static final class Shop implements BundleActivator, Runnable {
        private volatile Executor pool;

        @Override
        public void start(BundleContext context) throws Exception {
            ServiceTracker<Executor, Executor> pools =
                    new ServiceTracker<>(context, context.createFilter("(pool.name=orders)"), null);
            pools.open();
            new Thread(() -> begin(pools)).start();
        }

        private void begin(ServiceTracker<Executor, Executor> pools) {
            try {
                pool = pools.waitForService(0);
                pool.execute(this);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }

        @Override
        public void run() {
            LockSupport.parkNanos(20_000_000);
            pool.execute(this);
        }

        @Override
        public void stop(BundleContext context) {}
    }
}
