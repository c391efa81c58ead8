package dev.bobbin.launcher.inside;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.felix.gogo.runtime.Parser;
import org.apache.felix.gogo.runtime.Token;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Converter;
import org.jspecify.annotations.Nullable;

/** A Gogo session with results on one stream, and the prompt and errors on another. */
final class Shell implements AutoCloseable {
    /** The session variable that tells {@code pool:top} whether it can redraw a screen. */
    private static final String TERMINAL = ".terminal";

    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final boolean interactive;
    private final CommandSession session;
    private volatile boolean exited;

    Shell(CommandProcessor processor, InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.out = new PrintStream(out, true, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
        session = processor.createSession(in, this.out, this.err);
        session.put(TERMINAL, interactive);
    }

    static Shell onStandardStreams(CommandProcessor processor) {
        // Unbuffered, since a command such as pool:top reads the input too.
        return new Shell(
                processor,
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                Connection.hasTerminal());
    }

    /** Sets where redirections such as {@code > pools.txt} lead. */
    void changeDirectory(Path directory) {
        session.currentDir(directory);
    }

    /** Lets no further command begin. Any thread may call this. */
    void exit() {
        exited = true;
    }

    /** Runs each line of the input. Returns false if that is no terminal and a command failed. */
    boolean readUntilEnd(String greeting) throws IOException {
        if (interactive) {
            err.println(greeting + "Try pool:list or pool:help. Leave with exit or Ctrl-D.");
        }
        boolean succeeded = true;
        while (!exited) {
            if (interactive) {
                err.print("g! ");
            }
            String line = readLine();
            if (line == null) {
                break;
            }
            succeeded &= execute(line);
        }
        return succeeded || interactive;
    }

    /** Runs commands up to the first that fails, and returns whether none did. */
    boolean execute(String commands) {
        try {
            for (String command : split(commands)) {
                if (exited || command.equals("exit")) {
                    exit();
                    break;
                }
                Object result = session.execute(command);
                if (result != null) {
                    out.println(session.format(result, Converter.INSPECT));
                }
            }
            return true;
        } catch (Exception e) {
            err.println("bobbin: " + Objects.toString(e.getMessage(), e.toString()));
            return false;
        }
    }

    /** Cuts at each top-level separator, as Gogo hands back the result of a program's last command only. */
    private static List<String> split(String commands) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        for (Token token : new Parser(commands).program().tokens()) {
            if (token instanceof Parser.Operator && (Token.eq(";", token) || Token.eq("\n", token))) {
                parts.add(commands.substring(start, token.start()));
                start = token.start() + token.length();
            }
        }
        parts.add(commands.substring(start));
        return parts.stream().map(String::strip).filter(part -> !part.isEmpty()).toList();
    }

    private @Nullable String readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                return line.size() == 0 ? null : line.toString(UTF_8);
            }
            line.write(next);
        }
        return line.toString(UTF_8).strip();
    }

    @Override
    public void close() {
        session.close();
    }
}
