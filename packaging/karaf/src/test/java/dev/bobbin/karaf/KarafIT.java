package dev.bobbin.karaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Installs the features at the console of a stock Karaf that neither listens on a port nor downloads anything. */
@EnabledOnOs(OS.LINUX)
class KarafIT {
    private static final String VERSION = System.getProperty("bobbin.version");
    private static final Path TARGET = Path.of("target").toAbsolutePath();

    @TempDir
    static Path home;

    private static Process karaf;

    @BeforeAll
    static void installTheFeatures() throws Exception {
        unpack();
        Files.writeString(home.resolve("etc/dev.bobbin.pool-orders.cfg"), "core = 3\n");
        ProcessBuilder builder = new ProcessBuilder(home.resolve("bin/karaf").toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("KARAF_EXEC", "exec");
        karaf = builder.redirectErrorStream(true)
                .redirectOutput(home.resolve("console").toFile())
                .start();
        awaitConsole("karaf@root");
        type("feature:repo-add " + TARGET.resolve("classes/features.xml").toUri());
        type("feature:install bobbin-shell");
        Path consumer = TARGET.resolve("repository/dev/bobbin/bobbin-example-consumer/" + VERSION);
        Files.copy(
                consumer.resolve("bobbin-example-consumer-" + VERSION + ".jar"), home.resolve("deploy/consumer.jar"));
        type("feature:list --installed | grep bobbin-shell");
        awaitConsole("The pool: commands");
    }

    @AfterAll
    static void stopKaraf() {
        if (karaf != null) {
            karaf.descendants().forEach(ProcessHandle::destroyForcibly);
            karaf.destroyForcibly().onExit().join();
        }
    }

    @Test
    void aConsumerRunsOnAPoolFromAFileInEtc() {
        awaitConsole("Order shipped by orders-");
    }

    @Test
    void aQueueIsSwappedFromKarafsShell() throws IOException {
        awaitConsole("Order shipped");

        type("pool:set orders queue=priority");
        type("pool:config orders");

        awaitConsole("\nqueue=priority");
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

    private static void unpack() throws Exception {
        String archive = TARGET.resolve("apache-karaf.tar.gz").toString();
        assertThat(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString())
                        .start()
                        .waitFor())
                .isZero();
        // Karaf would download these add-ons of its scr feature, whether or not it then installs them.
        Files.writeString(home.resolve("etc/org.apache.karaf.features.xml"), """
                <featuresProcessing xmlns="http://karaf.apache.org/xmlns/features-processing/v1.0.0">
                  <blacklistedBundles>
                    <bundle>mvn:org.apache.karaf.scr/*</bundle>
                    <bundle>mvn:org.apache.felix/org.apache.felix.inventory</bundle>
                    <bundle>mvn:org.apache.felix/org.apache.felix.webconsole.plugins.ds</bundle>
                  </blacklistedBundles>
                </featuresProcessing>
                """);
        Path features = home.resolve("etc/org.apache.karaf.features.cfg");
        Files.write(
                features,
                Files.readAllLines(features).stream()
                        .filter(line -> !line.matches(" *(ssh|management)/.*"))
                        .toList());
        Files.writeString(
                home.resolve("etc/custom.properties"), "\nkaraf.shutdown.port = -1\n", StandardOpenOption.APPEND);
        Files.writeString(home.resolve("etc/org.ops4j.pax.url.mvn.cfg"), """
                org.ops4j.pax.url.mvn.defaultRepositories = ${karaf.home.uri}system@id=system@snapshots, %s@id=built@snapshots
                org.ops4j.pax.url.mvn.localRepository = ${karaf.data}/repository
                org.ops4j.pax.url.mvn.repositories = ${karaf.home.uri}system@id=none
                org.ops4j.pax.url.mvn.useFallbackRepositories = false
                org.ops4j.pax.url.mvn.offline = true
                """.formatted(
                        TARGET.resolve("repository").toUri()));
    }

    private static void type(String command) throws IOException {
        karaf.getOutputStream().write((command + "\n").getBytes(UTF_8));
        karaf.getOutputStream().flush();
    }

    private static void awaitConsole(String text) {
        await().atMost(Duration.ofSeconds(45))
                .untilAsserted(() -> assertThat(console()).contains(text));
    }

    /** Returns what Karaf has printed, without its colours. */
    private static String console() throws IOException {
        return new String(Files.readAllBytes(home.resolve("console")), UTF_8).replaceAll("\\e\\[[\\d;?]*[a-zA-Z]", "");
    }
}
