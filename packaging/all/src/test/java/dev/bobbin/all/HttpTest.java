package dev.bobbin.all;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.bobbin.api.ManagedPool;
import dev.bobbin.executor.Pools;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.catalina.Context;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.startup.Tomcat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpTest extends ClientTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    @Test
    void theJdksServerAnswersEveryRequestAcrossSwaps() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 128);
        server.setExecutor(pool);
        server.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write((exchange.getRequestURI().getQuery() + " " + threadName()).getBytes(UTF_8));
            }
        });
        server.start();
        try {
            assertEveryRequestIsAnswered(server.getAddress().getPort());
        } finally {
            server.stop(0);
        }
    }

    @Test
    void tomcatAnswersEveryRequestAcrossSwaps(@TempDir Path base) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(base.toString());
        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", LOOPBACK.getHostAddress());
        connector.getProtocolHandler().setExecutor(pool);
        tomcat.setConnector(connector);
        Context context = tomcat.addContext("", null);
        Tomcat.addServlet(context, "echo", new Echo()).addMapping("/");
        tomcat.start();
        try {
            assertEveryRequestIsAnswered(connector.getLocalPort());
        } finally {
            tomcat.stop();
            tomcat.destroy();
        }
    }

    /** The JDK's client sends the requests, on a pool of its own. */
    private void assertEveryRequestIsAnswered(int port) throws Exception {
        try (ManagedPool clientPool = Pools.fixed(2)) {
            HttpClient client = HttpClient.newBuilder()
                    .executor(clientPool)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .version(HttpClient.Version.HTTP_1_1)
                    .build();
            List<Future<HttpResponse<String>>> responses = new ArrayList<>();
            for (int i = 0; i < 60; i++) {
                URI uri = new URI("http", null, LOOPBACK.getHostAddress(), port, "/", String.valueOf(i), null);
                responses.add(
                        client.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString()));
                if (i % 10 == 9) {
                    responses.get(i - 9).get();
                    swapParts(i / 10);
                }
            }
            for (int i = 0; i < responses.size(); i++) {
                assertThat(responses.get(i).get().body()).startsWith(i + " " + WORKER);
            }
            assertThat(clientPool.stats().taskCount()).isPositive();
        }
    }

    private static final class Echo extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.getWriter().print(request.getQueryString() + " " + threadName());
        }
    }
}
