package dev.bobbin.launcher.inside;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** One end of a shell's socket. A frame is a byte for its kind, four for its length, and that many more. */
public final class Connection implements Closeable {
    /** More than a command line can hold. */
    private static final int LONGEST_FRAME = 1 << 24;

    private static final int HEADER = 1 + Integer.BYTES;
    private static final Frame CLOSED = new Frame(Kind.CLOSED, new byte[0]);

    private final SocketChannel channel;

    /** What a frame says. The codes stay, since a launcher may be older than its client. */
    public enum Kind {
        /** From the launcher: it takes commands. */
        READY('r'),
        /** From the client: its working directory. */
        DIRECTORY('d'),
        /** From the client: it has a terminal. */
        TERMINAL('t'),
        /** From the client: run these commands. */
        COMMANDS('c'),
        /** From the client: read commands from its input. */
        PROMPT('p'),
        /** From the launcher: send some input. */
        READ('?'),
        /** From the client: the input that was asked for, or none at its end. */
        INPUT('0'),
        /** From the launcher: bytes for standard output. */
        OUT('1'),
        /** From the launcher: bytes for standard error. */
        ERR('2'),
        /** From the launcher: the exit status, in decimal. */
        EXIT('x'),
        /** Never sent: the other end has gone, or is not understood. */
        CLOSED('\0');

        private final byte code;

        Kind(char code) {
            this.code = (byte) code;
        }
    }

    /** One message. */
    @SuppressWarnings("ArrayRecordComponent") // Frames are neither compared nor kept.
    public record Frame(Kind kind, byte[] bytes) {
        /** Returns the bytes as text. */
        public String text() {
            return new String(bytes, UTF_8);
        }
    }

    /** Takes over a connected channel. */
    public Connection(SocketChannel channel) {
        this.channel = channel;
    }

    /** Returns whether a person is at this process's input and output. */
    @SuppressWarnings("SystemConsoleNull") // On Java 22 to 24 a pipe is taken for a terminal, and gets a prompt.
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    /** Sends text. */
    public void send(Kind kind, String text) {
        send(kind, text.getBytes(UTF_8));
    }

    /** Sends a frame, from any thread. If the other end has gone, {@link #receive} says so after its last frames. */
    public synchronized void send(Kind kind, byte[] bytes) {
        ByteBuffer frame = ByteBuffer.allocate(HEADER + bytes.length);
        frame.put(kind.code).putInt(bytes.length).put(bytes).flip();
        try {
            while (frame.hasRemaining()) {
                channel.write(frame);
            }
        } catch (IOException gone) {
            // Both ends are always receiving, and learn of it there.
        }
    }

    /** Waits for the next frame. One thread at a time may call this. */
    public Frame receive() {
        try {
            ByteBuffer header = read(HEADER);
            int length = header.getInt(1);
            for (Kind kind : Kind.values()) {
                if (kind.code == header.get(0) && length >= 0 && length <= LONGEST_FRAME) {
                    return new Frame(kind, read(length).array());
                }
            }
            return CLOSED;
        } catch (IOException gone) {
            return CLOSED;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private ByteBuffer read(int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        while (bytes.hasRemaining()) {
            if (channel.read(bytes) < 0) {
                throw new EOFException();
            }
        }
        return bytes;
    }
}
