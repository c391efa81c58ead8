package dev.bobbin.launcher.inside;

import dev.bobbin.launcher.inside.Connection.Frame;
import dev.bobbin.launcher.inside.Connection.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.felix.service.command.CommandProcessor;

/** One client's shell. The commands run on a thread of their own, so that the client's leaving is seen at once. */
final class RemoteShell {
    /** How long a command whose client has gone may run on. A change should not be interrupted half-way. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final int LONGEST_OUTPUT = 1 << 16;

    private final Connection connection;
    private final CommandProcessor gogo;
    private final Runnable beforeCommands;
    private final BlockingQueue<byte[]> input = new LinkedBlockingQueue<>();
    private volatile boolean gone;

    RemoteShell(Connection connection, CommandProcessor gogo, Runnable beforeCommands) {
        this.connection = connection;
        this.gogo = gogo;
        this.beforeCommands = beforeCommands;
    }

    /** Returns when the client has gone. */
    void serve() throws InterruptedException {
        connection.send(Kind.READY, "");
        Frame directory = connection.receive();
        Frame request = connection.receive();
        boolean terminal = request.kind() == Kind.TERMINAL;
        if (terminal) {
            request = connection.receive();
        }
        if (request.kind() != Kind.COMMANDS && request.kind() != Kind.PROMPT) {
            return;
        }
        try (Shell shell = new Shell(gogo, new Input(), new Output(Kind.OUT), new Output(Kind.ERR), terminal)) {
            shell.changeDirectory(Path.of(directory.text()));
            Thread runner = runner(shell, request);
            runner.start();
            for (Frame frame = connection.receive(); frame.kind() == Kind.INPUT; frame = connection.receive()) {
                input.add(frame.bytes());
            }
            shell.exit();
            gone = true;
            input.add(new byte[0]);
            runner.join(GRACE.toMillis());
            runner.interrupt();
        }
    }

    private Thread runner(Shell shell, Frame request) {
        return new Thread(
                () -> {
                    boolean succeeded = false;
                    try {
                        beforeCommands.run();
                        succeeded = request.kind() == Kind.COMMANDS
                                ? shell.execute(request.text())
                                : shell.readUntilEnd("Connected to launcher "
                                        + ProcessHandle.current().pid() + ", which runs on when you leave. ");
                    } catch (IOException interrupted) {
                        // Only the client's leaving ends a read this way.
                    } finally {
                        connection.send(Kind.EXIT, succeeded ? "0" : "1");
                    }
                },
                "bobbin-shell");
    }

    private final class Input extends InputStream {
        private ByteBuffer unread = ByteBuffer.allocate(0);

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public synchronized int read(byte[] bytes, int offset, int length) throws IOException {
            if (length == 0) {
                return 0;
            }
            if (!unread.hasRemaining() && !gone) {
                connection.send(Kind.READ, "");
                try {
                    unread = ByteBuffer.wrap(input.take());
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
            }
            int count = Math.min(length, unread.remaining());
            unread.get(bytes, offset, count);
            return count == 0 ? -1 : count;
        }
    }

    private final class Output extends OutputStream {
        private final Kind kind;

        Output(Kind kind) {
            this.kind = kind;
        }

        @Override
        public void write(int value) {
            connection.send(kind, new byte[] {(byte) value});
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            int end = offset + length;
            for (int start = offset; start < end; start += LONGEST_OUTPUT) {
                connection.send(kind, Arrays.copyOfRange(bytes, start, Math.min(end, start + LONGEST_OUTPUT)));
            }
        }
    }
}
