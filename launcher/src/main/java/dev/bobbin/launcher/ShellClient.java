package dev.bobbin.launcher;

import static java.util.stream.Collectors.joining;

import dev.bobbin.launcher.inside.Connection;
import dev.bobbin.launcher.inside.Connection.Frame;
import dev.bobbin.launcher.inside.Connection.Kind;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Lends this process's input and output to a shell in a launcher that is already running. */
final class ShellClient {
    /** Longer than a launcher waits for its pools as it starts. */
    private static final int PATIENCE_SECONDS = 60;

    private final InputStream in = new FileInputStream(FileDescriptor.in);
    private final OutputStream out = new FileOutputStream(FileDescriptor.out);
    private final RunningLauncher launcher;
    private final Connection connection;

    private ShellClient(RunningLauncher launcher, Connection connection) {
        this.launcher = launcher;
        this.connection = connection;
    }

    /**
     * Returns the exit status, or nothing if no launcher runs on the home.
     *
     * @throws UsageException if the options do not say which launcher, or ask for what it lacks
     */
    static Optional<Integer> run(Options options) throws IOException {
        List<RunningLauncher> running = RunningLauncher.on(options.home());
        if (running.isEmpty() && options.pid().isEmpty()) {
            return Optional.empty();
        }
        RunningLauncher launcher = choose(running, options);
        for (String option : options.additions()) {
            if (!launcher.options().contains(option)) {
                throw new UsageException("launcher " + launcher.pid() + " already runs on " + options.home()
                        + " without " + option + "; restart it with that option, or leave the option out");
            }
        }
        try (Connection connection = new Connection(launcher.connect())) {
            return Optional.of(new ShellClient(launcher, connection).converse(options.commands()));
        }
    }

    private static RunningLauncher choose(List<RunningLauncher> running, Options options) throws IOException {
        if (running.size() == 1 && options.pid().isEmpty()) {
            return running.get(0);
        }
        String list = running.stream().map(launcher -> "\n  " + launcher).collect(joining());
        String pid = options.pid().orElseGet(() -> ask(running.size() + " launchers run on " + options.home(), list));
        for (RunningLauncher launcher : running) {
            if (pid.equals(String.valueOf(launcher.pid()))) {
                return launcher;
            }
        }
        throw new IOException("no launcher with the process id '" + pid + "' runs on " + options.home()
                + (running.isEmpty() ? "" : "; these do:" + list));
    }

    @SuppressWarnings("SystemConsoleNull") // On 17 and on 25 there is no console when a stream is redirected.
    private static String ask(String several, String list) {
        Console terminal = System.console();
        if (terminal == null) {
            throw new UsageException(several + "; say which with --pid PID:" + list);
        }
        String answer = terminal.readLine("%s:%s%nWhich process id? ", several, list);
        return answer == null ? "" : answer.strip();
    }

    private int converse(Optional<String> commands) throws IOException {
        Frame frame = awaitGreeting();
        if (frame.kind() == Kind.READY) {
            connection.send(Kind.DIRECTORY, Path.of("").toAbsolutePath().toString());
            if (Connection.hasTerminal()) {
                connection.send(Kind.TERMINAL, "");
            }
            connection.send(commands.isPresent() ? Kind.COMMANDS : Kind.PROMPT, commands.orElse(""));
        }
        for (; frame.kind() != Kind.EXIT; frame = connection.receive()) {
            switch (frame.kind()) {
                case OUT -> print(frame.bytes());
                case ERR -> System.err.write(frame.bytes());
                case READ -> Container.inBackground("bobbin-input", this::sendInput);
                case CLOSED -> throw new IOException("launcher " + launcher.pid() + " has stopped");
                default -> {}
            }
        }
        return Integer.parseInt(frame.text());
    }

    /** No command is sent before the greeting, so none runs after its client has given up. */
    private Frame awaitGreeting() throws IOException {
        try {
            return CompletableFuture.supplyAsync(
                            connection::receive, work -> Container.inBackground("bobbin-greeting", work))
                    .get(PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException e) {
            throw new IOException(
                    "launcher " + launcher.pid() + " has not answered in " + PATIENCE_SECONDS
                            + " s; it is frozen, or still starting or stopping",
                    e);
        }
    }

    private void print(byte[] bytes) throws IOException {
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw new IOException("standard output: " + e.getMessage(), e);
        }
    }

    /** Input is read only when a command asks, so {@code -c} in a loop or in the background leaves it alone. */
    private void sendInput() {
        byte[] buffer = new byte[8192];
        int count;
        try {
            count = in.read(buffer);
        } catch (IOException unreadable) {
            count = 0;
        }
        connection.send(Kind.INPUT, Arrays.copyOf(buffer, Math.max(count, 0)));
    }
}
