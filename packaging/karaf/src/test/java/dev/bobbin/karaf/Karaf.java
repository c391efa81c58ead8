package dev.bobbin.karaf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import org.awaitility.core.ThrowingRunnable;

/** A stock Karaf that neither listens on a port nor downloads anything, and its console. */
final class Karaf implements AutoCloseable {
    static final Path TARGET = Path.of("target").toAbsolutePath();

    private final Path home;
    private Process process;
    private int questions;

    Karaf(String version, Path home) throws Exception {
        this.home = home;
        unpack(version);
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(Duration.ofMinutes(2)).pollInSameThread().untilAsserted(assertion);
    }

    Path etc(String file) {
        return home.resolve("etc").resolve(file);
    }

    void start() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(home.resolve("bin/karaf").toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("KARAF_EXEC", "exec");
        builder.environment().put("LC_ALL", "C.UTF-8");
        process = builder.redirectErrorStream(true)
                .redirectOutput(home.resolve("console").toFile())
                .start();
        eventually(() -> assertThat(console()).contains("karaf@root"));
    }

    /** Starts again, with a console whose user has these roles. */
    void restartAs(String roles) throws IOException {
        Files.writeString(etc("system.properties"), "\nkaraf.local.roles = " + roles + "\n", StandardOpenOption.APPEND);
        process.toHandle().destroy();
        eventually(() -> assertThat(process.isAlive()).isFalse());
        start();
    }

    /** Types a command, and returns what the console has shown by the time it has ended. */
    String ask(String command) throws IOException {
        int start = console().length();
        type(command);
        int number = ++questions;
        // The console echoes what is typed, so the mark is put together by the command.
        type("echo end of\\ answer " + number + ".");
        eventually(() -> assertThat(console()).contains("end of answer " + number + "."));
        return console().substring(start);
    }

    /** Returns what Karaf has printed, without its colours. */
    String console() throws IOException {
        return new String(Files.readAllBytes(home.resolve("console")), UTF_8).replaceAll("\\e\\[[\\d;?]*[a-zA-Z]", "");
    }

    String log() throws IOException {
        return Files.readString(home.resolve("data/log/karaf.log"), ISO_8859_1);
    }

    long pid() {
        return process.pid();
    }

    @Override
    public void close() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    private void type(String command) throws IOException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private void unpack(String version) throws Exception {
        String archive = TARGET.resolve("apache-karaf-" + version + ".tar.gz").toString();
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
}
