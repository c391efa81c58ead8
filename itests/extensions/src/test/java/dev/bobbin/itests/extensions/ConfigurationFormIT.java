package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** The Web Console's own form for configurations, which posts every field of the Metatype description. */
@InFramework(
        bundles = {
            "org.ops4j.pax.logging.pax-logging-api",
            "org.apache.felix.http.servlet-api",
            "org.apache.felix.http.jetty12",
            "org.apache.felix.inventory",
            "org.owasp.encoder",
            "org.apache.felix.webconsole"
        },
        properties = {
            "org.apache.felix.http.host=127.0.0.1",
            "org.osgi.service.http.port=0",
            "org.ops4j.pax.logging.DefaultServiceLog.level=ERROR"
        })
class ConfigurationFormIT {
    private static final String PASSWORD = UUID.randomUUID().toString();

    private final Container felix;

    ConfigurationFormIT(Container felix) {
        this.felix = felix;
    }

    @BeforeAll
    static void setPassword() {
        System.setProperty("felix.webconsole.password", PASSWORD);
    }

    @AfterAll
    static void clearPassword() {
        System.clearProperty("felix.webconsole.password");
    }

    @Test
    void aPoolFromAFileIsChangedWithMostFieldsLeftBlank() throws Exception {
        Files.move(
                Files.writeString(felix.deploy().resolve("draft"), "core=1\n"),
                felix.deploy().resolve("dev.bobbin.pool-orders.cfg"));
        ThreadPool pool = felix.pool("orders");

        save("dev.bobbin.pool~orders", Map.of("core", "3", "queue", "array"));

        assertThat(felix.info("orders").refusedEdit()).isEmpty();
        assertThat(pool.config()).isEqualTo(PoolConfig.parse(Map.of("name", "orders", "core", 3, "queue", "array")));
    }

    @Test
    void aPoolIsMadeFromItsNameAlone() throws Exception {
        save("[Temporary PID replaced by real PID upon save]", Map.of("name", "billing"));

        assertThat(felix.pool("billing").config())
                .isEqualTo(PoolConfig.builder("billing").build());
    }

    private void save(String pid, Map<String, String> filledIn) throws Exception {
        List<String> fields;
        try (InputStream xml = felix.bundle("dev.bobbin.runtime")
                .getEntry("OSGI-INF/metatype/dev.bobbin.pool.xml")
                .openStream()) {
            fields = Pattern.compile("<AD id=\"(.*?)\"")
                    .matcher(new String(xml.readAllBytes(), UTF_8))
                    .results()
                    .map(field -> field.group(1))
                    .toList();
        }
        String form = fields.stream()
                .map(field -> "&" + field + "=" + filledIn.getOrDefault(field, ""))
                .collect(joining(
                        "",
                        "apply=true&action=ajaxConfigManager&factoryPid=dev.bobbin.pool&pid="
                                + URLEncoder.encode(pid, UTF_8),
                        "&propertylist=" + String.join(",", fields)));
        String login = Base64.getEncoder().encodeToString(("admin:" + PASSWORD).getBytes(UTF_8));
        HttpClient client = HttpClient.newHttpClient();
        // The console answers 404 until it has found Configuration Admin.
        await().ignoreExceptions().until(() -> {
            HttpRequest post = HttpRequest.newBuilder(URI.create(address() + "system/console/configMgr"))
                    .header("Authorization", "Basic " + login)
                    .header("Content-Type", "application/x-www-form-urlencoded")
                    .POST(HttpRequest.BodyPublishers.ofString(form))
                    .build();
            return client.send(post, HttpResponse.BodyHandlers.discarding()).statusCode() < 400;
        });
    }

    private String address() throws InvalidSyntaxException {
        ServiceReference<?> http = felix.context().getAllServiceReferences(null, "(osgi.http.endpoint=*)")[0];
        return ((String[]) http.getProperty("osgi.http.endpoint"))[0];
    }
}
