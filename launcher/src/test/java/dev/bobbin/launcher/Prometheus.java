package dev.bobbin.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A Prometheus server on a free loopback port. */
final class Prometheus implements AutoCloseable {
    private final HttpClient client =
            HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
    private final Launch server;

    /** One series of a query's result. */
    record Sample(JsonObject labels, String value) {
        String label(String name) {
            return labels.get(name).getAsString();
        }
    }

    /** Starts on the folder's {@code prometheus.yml}. */
    Prometheus(Path folder) throws IOException {
        server = new Launch(
                Path.of("prometheus"),
                folder,
                Map.of(),
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=127.0.0.1:0");
    }

    List<Sample> query(String expression) throws IOException, InterruptedException {
        server.awaitLog("Server is ready");
        String address = server.awaitInLog("Listening on\" address=(\\S+)");
        URI uri = URI.create("http://" + address + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8));
        HttpResponse<String> response = client.send(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
        assertThat(response.statusCode())
                .as("%s: %s", expression, response.body())
                .isEqualTo(200);
        JsonObject data =
                JsonParser.parseString(response.body()).getAsJsonObject().getAsJsonObject("data");
        return data.getAsJsonArray("result").asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(series -> new Sample(
                        series.getAsJsonObject("metric"),
                        series.getAsJsonArray("value").get(1).getAsString()))
                .toList();
    }

    @Override
    public void close() {
        server.close();
    }
}
