package dev.bobbin.launcher.inside;

import dev.bobbin.launcher.inside.Connection.Kind;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.SynchronousBundleListener;

/** Gives a shell to each client of the sockets, which the launcher's other half has opened and offers as services. */
final class ShellServer {
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    /** How long a stop waits for the clients, so that one that asked for it hears that it went well. */
    private static final Duration FAREWELL = Duration.ofSeconds(2);

    private final Services services;
    private final Runnable beforeCommands;

    /** Has a party for each client, and one for the stop. */
    private final Phaser clients = new Phaser(1);

    private volatile boolean stopping;

    private ShellServer(Services services, Runnable beforeCommands) {
        this.services = services;
        this.beforeCommands = beforeCommands;
    }

    static void start(Services services, Runnable beforeCommands) throws InvalidSyntaxException {
        ShellServer server = new ShellServer(services, beforeCommands);
        BundleContext context = services.context();
        context.addBundleListener((SynchronousBundleListener) server::bundleChanged);
        for (ServiceReference<ServerSocketChannel> socket :
                context.getServiceReferences(ServerSocketChannel.class, "(" + Job.SHELL_SOCKET + "=*)")) {
            ServerSocketChannel channel = context.getService(socket);
            new Thread(() -> server.acceptAll(channel), "bobbin-shell-socket").start();
        }
    }

    /** Outlives a lack of memory, threads or file descriptors, which is when an operator most needs a shell. */
    private void acceptAll(ServerSocketChannel socket) {
        long pause = 0;
        while (socket.isOpen()) {
            try {
                LockSupport.parkNanos(pause);
                acceptOne(socket);
                pause = 0;
            } catch (IOException | RuntimeException | Error e) {
                pause = RETRY_NANOS;
            }
        }
    }

    private void acceptOne(ServerSocketChannel socket) throws IOException {
        SocketChannel client = socket.accept();
        try {
            new Thread(() -> serve(client), "bobbin-shell-client").start();
        } catch (RuntimeException | Error e) {
            client.close();
            throw e;
        }
    }

    private void serve(SocketChannel client) {
        clients.register();
        try (client) {
            Connection connection = new Connection(client);
            if (stopping) {
                connection.send(Kind.ERR, "bobbin: the launcher is stopping\n");
                connection.send(Kind.EXIT, "1");
            } else {
                services.use(CommandProcessor.class, gogo -> new RemoteShell(connection, gogo, beforeCommands).serve());
            }
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (!stopping) {
                System.getLogger(Job.LOGGER).log(Level.WARNING, "A client's shell failed", e);
            }
        } finally {
            clients.arriveAndDeregister();
        }
    }

    private void bundleChanged(BundleEvent event) {
        if (event.getType() == BundleEvent.STOPPING && event.getBundle().getBundleId() == Constants.SYSTEM_BUNDLE_ID) {
            stopping = true;
            try {
                clients.awaitAdvanceInterruptibly(clients.arrive(), FAREWELL.toMillis(), TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                // Those that are left hear that the launcher has stopped.
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
