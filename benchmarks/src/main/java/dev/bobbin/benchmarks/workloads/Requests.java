package dev.bobbin.benchmarks.workloads;

import com.sun.net.httpserver.HttpServer;
import dev.bobbin.benchmarks.harness.Workload;
import dev.bobbin.benchmarks.pools.Pool;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.Tomcat;

/** Four clients, each with one request at a time on a connection that stays open, to a server on loopback. */
public final class Requests implements Workload {
    private static final int CLIENTS = 4;
    private static final int EACH = 100;
    private static final int PATIENCE_MILLIS = 15_000;
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    private static final byte[] REQUEST =
            "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(StandardCharsets.US_ASCII);

    /** The whole body. No header has this byte, so it marks the end of a response. */
    private static final byte BODY = 1;

    private final AutoCloseable server;
    private final List<Socket> sockets = new ArrayList<>();
    private final List<Callable<Integer>> clients = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);

    private Requests(int port, AutoCloseable server) throws IOException {
        this.server = server;
        for (int i = 0; i < CLIENTS; i++) {
            Socket socket = new Socket(LOOPBACK, port);
            socket.setTcpNoDelay(true);
            socket.setSoTimeout(PATIENCE_MILLIS);
            sockets.add(socket);
            clients.add(() -> converse(socket.getOutputStream(), socket.getInputStream()));
        }
    }

    /** Starts the JDK's server on the pool. */
    public static Workload httpServer(Pool pool) {
        // The server writes head and body apart, and would otherwise wait 40 ms for an acknowledgement between them.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(LOOPBACK, 0), 0);
            server.setExecutor(pool.service());
            server.createContext("/", exchange -> {
                try (exchange) {
                    exchange.sendResponseHeaders(200, 1);
                    exchange.getResponseBody().write(BODY);
                }
            });
            server.start();
            return new Requests(server.getAddress().getPort(), () -> server.stop(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts Tomcat on the pool. */
    public static Workload tomcat(Pool pool) {
        Tomcat tomcat = new Tomcat();
        tomcat.setSilent(true);
        tomcat.setBaseDir(System.getProperty("java.io.tmpdir") + "/bobbin-benchmark-tomcat");
        Connector connector = tomcat.getConnector();
        connector.setPort(0);
        connector.setProperty("address", LOOPBACK.getHostAddress());
        connector.setProperty("maxKeepAliveRequests", "-1");
        connector.getProtocolHandler().setExecutor(pool.service());
        StandardContext context = (StandardContext) tomcat.addContext("", null);
        // These checks for leaks would only complain that they need JVM flags.
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        Tomcat.addServlet(context, "answer", new Answer()).addMapping("/");
        try {
            tomcat.start();
            return new Requests(connector.getLocalPort(), tomcat::stop);
        } catch (IOException | LifecycleException e) {
            throw new IllegalStateException("Tomcat did not start", e);
        }
    }

    @Override
    public long run() throws Exception {
        long answered = 0;
        for (Future<Integer> client : threads.invokeAll(clients)) {
            answered += client.get();
        }
        return answered;
    }

    @Override
    public void close() throws Exception {
        threads.shutdownNow();
        for (Socket socket : sockets) {
            socket.close();
        }
        server.close();
    }

    private static int converse(OutputStream out, InputStream in) throws IOException {
        byte[] buffer = new byte[1024];
        for (int i = 0; i < EACH; i++) {
            out.write(REQUEST);
            int read;
            do {
                read = in.read(buffer);
                if (read < 0) {
                    throw new IOException("The server closed the connection");
                }
            } while (buffer[read - 1] != BODY);
        }
        return EACH;
    }

    private static final class Answer extends HttpServlet {
        private static final long serialVersionUID = 1;

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            response.setContentLength(1);
            response.getOutputStream().write(BODY);
        }
    }
}
