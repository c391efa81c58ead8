package dev.bobbin.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code --console} and {@code --prometheus}, on one launcher that has every optional folder. */
class MonitoringIT {
    private static final HttpClient CLIENT =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();

    @TempDir
    static Path home;

    private static Launch launch;
    private static String console;
    private static String consolePassword;
    private static String metrics;

    @BeforeAll
    static void start() throws IOException {
        launch = Launch.start(home, "--console=0 --prometheus=0 --with jmx --with health --with context".split(" "));
        launch.awaitLog("Ready");
        console = extract(launch.err(), "Console: (\\S+)");
        consolePassword = extract(launch.err(), "password (\\w+)\\)");
        metrics = extract(launch.err(), "Prometheus: (\\S+)");
    }

    @AfterAll
    static void stop() throws Exception {
        assertThat(launch.finish().err()).doesNotContain("ERROR", "Exception");
        assertThat(launch.out()).doesNotContain("] DEBUG", "] INFO", "] WARN");
    }

    @Test
    void bothListenOnLoopback() {
        assertThat(console).startsWith("http://127.0.0.1:");
        assertThat(metrics).startsWith("http://127.0.0.1:");
    }

    @Test
    void theConsoleTakesItsGeneratedPasswordAndNotTheStockOne() throws Exception {
        assertThat(consolePassword).hasSize(32);
        assertThat(send(signedIn(console)).body()).contains("id=\"bobbin\"");
        assertThat(status(request(console + "/pools.json"))).isEqualTo(401);
        assertThat(status(request(console, "admin", "admin"))).isEqualTo(401);
        assertThat(status(request(console, "bobbin", "admin"))).isEqualTo(401);
    }

    @Test
    void aFileThatConfiguresTheConsoleBringsBackNeitherTheStockPasswordNorTheStockPages() throws Exception {
        Path file = home.resolve("deploy/org.apache.felix.webconsole.internal.servlet.OsgiManager.cfg");
        Files.writeString(file, "username=admin\nrealm=Night shift\n");
        awaitRealm("Night shift");
        assertThat(status(request(console, "admin", "admin"))).isEqualTo(401);
        assertThat(status(signedIn(page("bundles")))).isEqualTo(404);

        Files.delete(file);
        awaitRealm("Bobbin");
        assertThat(status(signedIn(page("bundles")))).isEqualTo(404);
    }

    @Test
    void aChangeNeedsPostAndTheToken() throws Exception {
        String token = extract(send(signedIn(console)).body(), "data-csrf-token=\"([^\"]+)");
        String change = "pool=default&set.queue.capacity=77";

        assertThat(status(signedIn(console + "/update?" + change).header("X-CSRF-Token", token)))
                .isEqualTo(405);
        assertThat(status(post(change))).isEqualTo(403);
        assertThat(status(post(change).header("X-CSRF-Token", "another"))).isEqualTo(403);
        assertThat(launch.ask("pool:config default")).contains("queue.capacity=4096");

        assertThat(status(post(change).header("X-CSRF-Token", token))).isEqualTo(200);
        assertThat(launch.ask("pool:config default")).contains("queue.capacity=77");
    }

    @Test
    void theStockPagesThatChangeThingsWithoutATokenAreOff() throws Exception {
        for (String label : new String[] {"bundles", "configMgr", "vmstat"}) {
            assertThat(status(signedIn(page(label)))).as(label).isEqualTo(404);
        }
        assertThat(status(signedIn(page("services")))).isEqualTo(200);
    }

    @Test
    void prometheusReadsThePoolsWithThePasswordFromItsFile() throws Exception {
        Path file = home.resolve("prometheus.password");
        HttpRequest.Builder scrape =
                request(metrics, "bobbin", Files.readString(file).strip());
        launch.ask("pool:create orders core=3 context=micrometer");

        Launch.eventually(() -> assertThat(send(scrape).body())
                .contains(
                        "executor_pool_core_threads{name=\"orders\"} 3.0", "executor_seconds_count{name=\"default\"}"));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(status(request(metrics))).isEqualTo(401);
        assertThat(status(request(metrics, "bobbin", consolePassword))).isEqualTo(401);
    }

    @Test
    void theShellRunsTheHealthCheck() throws IOException {
        assertThat(launch.ask("hc:exec -v bobbin")).contains("Bobbin pools", "default: ACTIVE");
    }

    @Test
    void aWarningThroughSlf4jGoesToStandardError() throws IOException {
        String logger = "(($.context bundle 1) loadClass org.slf4j.LoggerFactory) getLogger shop";

        assertThat(launch.ask("(" + logger + ") warn 'stock is low'")).isEmpty();
        assertThat(launch.err()).contains("stock is low");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void prometheusListensOnTheAddressThatIsNamedAndStillWantsThePassword(@TempDir Path other) throws Exception {
        try (Launch named = Launch.start(other, "--headless", "--prometheus=127.0.0.2:0")) {
            String address = named.awaitInLog("Prometheus: (\\S+)");
            String password =
                    Files.readString(other.resolve("prometheus.password")).strip();

            assertThat(address).startsWith("http://127.0.0.2:");
            assertThat(status(request(address))).isEqualTo(401);
            assertThat(status(request(address, "bobbin", password))).isEqualTo(200);
        }
    }

    @Test
    void aPortInUseEndsTheStartWithItsCause(@TempDir Path other) throws Exception {
        Path file = Files.writeString(other.resolve("prometheus.password"), "chosen\r\n");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getAllByName("127.0.0.1")[0])) {
            for (String option : new String[] {"--console", "--prometheus"}) {
                Launch failed = Launch.run(other, option + "=" + taken.getLocalPort());

                assertThat(failed.status()).isEqualTo(1);
                assertThat(failed.err()).contains("127.0.0.1:" + taken.getLocalPort(), option + "=PORT names another");
            }
        }
        assertThat(file).hasContent("chosen");
    }

    /** The console takes a new realm in the middle of registering itself anew. */
    private static void awaitRealm(String realm) {
        Launch.eventually(() -> assertThat(send(request(console)).headers().allValues("WWW-Authenticate"))
                .containsExactly("Basic realm=\"" + realm + "\""));
        Launch.eventually(() -> assertThat(status(signedIn(console))).isEqualTo(200));
    }

    private static String page(String label) {
        return console.replaceFirst("bobbin$", label);
    }

    private static HttpRequest.Builder post(String form) {
        return signedIn(console + "/update")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(form));
    }

    private static HttpRequest.Builder signedIn(String address) {
        return request(address, "bobbin", consolePassword);
    }

    private static HttpRequest.Builder request(String address, String user, String password) {
        String login = Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
        return request(address).header("Authorization", "Basic " + login);
    }

    private static HttpRequest.Builder request(String address) {
        return HttpRequest.newBuilder(URI.create(address)).version(HttpClient.Version.HTTP_1_1);
    }

    private static int status(HttpRequest.Builder request) throws IOException, InterruptedException {
        return send(request).statusCode();
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) throws IOException, InterruptedException {
        return CLIENT.send(request.build(), BodyHandlers.ofString());
    }

    private static String extract(String text, String pattern) {
        Matcher matcher = Pattern.compile(pattern).matcher(text);
        assertThat(matcher.find()).as("%s in %s", pattern, text).isTrue();
        return matcher.group(1);
    }
}
