package dev.bobbin.karaf;

import static dev.bobbin.karaf.Karaf.TARGET;
import static dev.bobbin.karaf.Karaf.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.jmx.PoolMXBean;
import dev.bobbin.jmx.PoolsMXBean;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Installs the features, and one that holds a consumer, at the console of each Karaf. */
@EnabledOnOs(OS.LINUX)
@ParameterizedClass
@MethodSource("versions")
class KarafIT {
    private static final String ALL_ROLES = "admin,manager,viewer,systembundles";

    @TempDir
    static Path homes;

    private static Karaf karaf;

    @Parameter
    String version;

    static List<String> versions() {
        return List.of(System.getProperty("karaf.versions").split(","));
    }

    @BeforeParameterizedClassInvocation
    static void installTheFeatures(String version) throws Exception {
        karaf = new Karaf(version, Files.createDirectory(homes.resolve(version)));
        Files.writeString(karaf.etc("dev.bobbin.pool-orders.cfg"), "core = 3\nfactory.prefix = bücher\n");
        Files.writeString(karaf.etc("dev.bobbin.pool-broken.cfg"), "core = ${core}\n");
        Files.writeString(karaf.etc("dev.bobbin.pool~tilde.cfg"), "core = 1\n");
        Files.writeString(karaf.etc("dev.bobbin.pool-dash.cfg.json"), "{\"core\": 1}\n");
        Files.writeString(karaf.etc("dev.bobbin.pool~json.cfg.json"), "{\"core\": 1}\n");
        Path shop = Files.writeString(homes.resolve("shop.xml"), """
                <features xmlns="http://karaf.apache.org/xmlns/features/v1.6.0" name="shop">
                  <feature name="shop" version="1.0.0">
                    <feature>bobbin</feature>
                    <bundle>mvn:dev.bobbin/bobbin-example-consumer/%s</bundle>
                  </feature>
                </features>
                """.formatted(System.getProperty("bobbin.version")));
        karaf.start();
        karaf.ask("feature:repo-add " + TARGET.resolve("classes/features.xml").toUri());
        karaf.ask("feature:repo-add " + shop.toUri());
        assertThat(karaf.ask("feature:install shop bobbin-shell bobbin-jmx")).doesNotContain("Error");
        awaitAnswer("pool:config orders", "core=3");
    }

    @AfterParameterizedClassInvocation(injectArguments = false)
    static void stopKaraf() {
        if (karaf != null) {
            karaf.close();
        }
    }

    @Test
    void aConsumerInAFeatureRunsOnAPoolFromAFileSavedAsUtf8() {
        eventually(() -> assertThat(karaf.console()).contains("Order shipped by bücher-1"));
    }

    @Test
    void aQueueIsSwappedFromKarafsShell() throws IOException {
        assertThat(karaf.ask("pool:set orders queue=priority")).contains("Saved in");

        awaitAnswer("pool:config orders", "\nqueue=priority");
        eventually(() -> assertThat(karaf.etc("dev.bobbin.pool-orders.cfg"))
                .content(UTF_8)
                .contains("bücher", "priority"));
    }

    @Test
    void aChangeIsSaidToLastAndDoesInEveryFormOfFile() throws IOException {
        List<String> pools = List.of("tilde", "dash", "json");
        for (String pool : pools) {
            awaitAnswer("pool:config " + pool, "core=1");
            assertThat(karaf.ask("pool:set " + pool + " core=5")).contains("Saved in");
        }

        karaf.restartAs(ALL_ROLES);

        for (String pool : pools) {
            awaitAnswer("pool:config " + pool, "core=5");
        }
    }

    @Test
    void aFileThatFileInstallCannotReadIsListed() {
        awaitAnswer("pool:show broken", "recursive variable reference");
    }

    @Test
    void aViewerCanLookAndCannotChange() throws IOException {
        karaf.restartAs("viewer");
        try {
            awaitAnswer("pool:config orders", "core=3");
            for (String command : List.of(
                    "pool:set orders core=9",
                    "pool:delete orders",
                    "pool:create mine",
                    "pool:limit orders shop maxThreads=1",
                    "pool:interrupt orders 1",
                    "pool:cancel orders shop")) {
                assertThat(karaf.ask(command)).containsPattern("Command not found|Insufficient credentials");
            }
        } finally {
            karaf.restartAs(ALL_ROLES);
            awaitAnswer("pool:config orders", "core=");
        }

        assertThat(karaf.ask("pool:config orders")).contains("core=3").doesNotContain("maxThreads");
        assertThat(karaf.ask("pool:list")).doesNotContain("mine");
    }

    @Test
    void theJmxBundleRunsWithOrWithoutFlightRecorder() throws IOException {
        assertThat(karaf.ask("bundle:list -s | grep dev.bobbin.jmx")).contains("Active");
        assertThat(karaf.log()).doesNotContain("jdk/jfr", "jdk.jfr");
    }

    @Test
    void throughJmxAViewerCanOnlyRead() throws Exception {
        Map<String, Class<?>> beans = Map.of(
                "dev.bobbin:type=Pools", PoolsMXBean.class, "dev.bobbin:type=Pool,name=orders", PoolMXBean.class);

        try (JmxGuard guard = new JmxGuard(homes.resolve(version))) {
            for (String bean : beans.keySet()) {
                for (Method method : beans.get(bean).getMethods()) {
                    assertThat(guard.allows("viewer", bean, method))
                            .as(method.getName())
                            .isEqualTo(method.getName().matches("get.*|stack"));
                    assertThat(guard.allows("admin", bean, method))
                            .as(method.getName())
                            .isTrue();
                }
            }
        }
    }

    @Test
    void noPortIsOpen() throws IOException {
        List<String> open = new ArrayList<>();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + karaf.pid() + "/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                open.add(
                        descriptor.toFile().exists()
                                ? Files.readSymbolicLink(descriptor).toString()
                                : "closed");
            }
        }
        assertThat(open).anyMatch(file -> file.endsWith("karaf.log"));
        for (Path table : Stream.of("tcp", "tcp6", "udp", "udp6")
                .map(Path.of("/proc/net")::resolve)
                .filter(Files::exists)
                .toList()) {
            assertThat(Files.readAllLines(table))
                    .noneMatch(row -> open.contains("socket:[" + row.strip().split(" +", -1)[9] + "]"));
        }
    }

    private static void awaitAnswer(String command, String text) {
        eventually(() -> assertThat(karaf.ask(command)).contains(text));
    }
}
