package dev.bobbin.launcher.inside;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.nio.channels.UnsupportedAddressTypeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.osgi.framework.BundleContext;

/** Serves {@code /metrics} for {@code --prometheus}, until the process ends. */
final class PrometheusEndpoint {
    private static final int MOST_EXCHANGES = 64;
    private static final int EXCHANGE_SECONDS = 30;

    private PrometheusEndpoint() {}

    /** Returns the line that tells the user the way in. */
    static String open(Services services) throws IOException, InterruptedException {
        BundleContext context = services.context();
        Path file = Path.of(context.getProperty(Endpoints.PROMETHEUS_PASSWORD_FILE));
        Login login = new Login(password(file));
        Supplier<?> scrape = services.await(Supplier.class, "(bobbin.scrape=prometheus)");
        String host = context.getProperty(Endpoints.PROMETHEUS_HOST);
        HttpServer server = listen(host, Integer.parseInt(context.getProperty(Endpoints.PROMETHEUS_PORT)));
        server.createContext("/metrics", exchange -> answer(exchange, scrape)).setAuthenticator(login);
        server.setExecutor(exchanges());
        server.start();
        return "Prometheus: http://" + host + ":" + server.getAddress().getPort() + "/metrics (user " + Endpoints.USER
                + ", password in " + file + ")";
    }

    @SuppressWarnings("AddressSelection") // A server has one address: of a name's several, the first.
    private static HttpServer listen(String host, int port) throws IOException {
        try {
            return HttpServer.create(new InetSocketAddress(host, port), 0);
        } catch (IOException | UnsupportedAddressTypeException e) {
            throw new IOException(
                    "cannot serve Prometheus on " + host + ":" + port + " ("
                            + Objects.toString(e.getMessage(), e.toString())
                            + "); --prometheus=PORT names another port, and --prometheus=ADDRESS:PORT an address",
                    e);
        }
    }

    /**
     * A client that stalls holds a thread, even before it has given a password. So there are several threads, but not
     * without end, and an interrupt closes a connection whose time is up.
     */
    private static Executor exchanges() {
        Executor threads = new ThreadPoolExecutor(
                0,
                MOST_EXCHANGES,
                1,
                TimeUnit.MINUTES,
                new SynchronousQueue<>(),
                work -> new Thread(work, "bobbin-prometheus"));
        Executor whenTimeIsUp = CompletableFuture.delayedExecutor(EXCHANGE_SECONDS, TimeUnit.SECONDS, Runnable::run);
        return exchange -> {
            FutureTask<?> task = new FutureTask<>(exchange, null);
            threads.execute(task);
            whenTimeIsUp.execute(() -> task.cancel(true));
        };
    }

    /** Prometheus is not reconfigured at each restart, so the password lasts, in a file for its owner alone. */
    private static String password(Path file) throws IOException {
        String password;
        try {
            if (Files.notExists(file)) {
                if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.createFile(
                            file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
                }
                Files.writeString(file, Endpoints.newPassword() + "\n");
            }
            password = Files.readString(file).strip();
        } catch (IOException e) {
            throw new IOException("cannot keep a password in " + file + " (" + e + ")", e);
        }
        if (!password.matches("[ -~]+")) {
            throw new IOException(file + " must hold one line of ASCII, without a byte-order mark;"
                    + " delete it to have a password generated");
        }
        return password;
    }

    private static void answer(HttpExchange exchange, Supplier<?> scrape) throws IOException {
        try (exchange) {
            if (!exchange.getRequestMethod().equals("GET")) {
                exchange.getResponseHeaders().set("Allow", "GET");
                exchange.sendResponseHeaders(HttpURLConnection.HTTP_BAD_METHOD, -1);
                return;
            }
            byte[] body = String.valueOf(scrape.get()).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    private static final class Login extends BasicAuthenticator {
        private final byte[] password;

        Login(String password) {
            super("Bobbin");
            this.password = password.getBytes(UTF_8);
        }

        @Override
        public boolean checkCredentials(String user, String given) {
            return MessageDigest.isEqual(given.getBytes(UTF_8), password) && user.equals(Endpoints.USER);
        }
    }
}
