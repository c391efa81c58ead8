package dev.bobbin.shell;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.spi.Render;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Function;

/** How every command answers: with its usage, a page, JSON or a failure. */
final class Replies {
    private Replies() {}

    static void conclude(Arguments arguments, PoolAdmin.Change change) {
        if (change.applied() || arguments.json()) {
            print(arguments, change, done -> new Page().line(done.message()));
        }
        if (!change.applied()) {
            throw new IllegalStateException(change.message());
        }
    }

    static void conclude(Arguments arguments, PoolAdmin.Action action) {
        print(arguments, action, done -> new Page().line(done.message()));
    }

    static <T> void print(Arguments arguments, T value, Function<T, Page> view) {
        List<String> lines = arguments.json()
                ? List.of(Render.json(value))
                : view.apply(value).lines();
        System.out.println(String.join(System.lineSeparator(), lines));
    }

    static void run(String usage, String[] words, Command command) {
        try {
            Arguments arguments = new Arguments(usage, words);
            if (arguments.help()) {
                usage.lines().forEach(System.out::println);
            } else {
                command.run(arguments);
            }
        } catch (IllegalArgumentException | IllegalStateException | UncheckedIOException | IOException e) {
            throw new CommandFailed(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailed(e);
        }
    }

    interface Command {
        void run(Arguments arguments) throws IOException, InterruptedException;
    }

    /** The shell prints the message of this, which may quote what a user wrote. */
    private static final class CommandFailed extends RuntimeException {
        private static final long serialVersionUID = 1;

        CommandFailed(Exception cause) {
            super(Render.plain(cause.getMessage() == null ? cause.toString() : cause.getMessage()), cause);
        }
    }
}
