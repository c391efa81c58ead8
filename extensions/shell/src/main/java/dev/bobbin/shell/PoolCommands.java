package dev.bobbin.shell;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.shell.Listings.Blockage;
import dev.bobbin.shell.Listings.Overview;
import dev.bobbin.shell.Listings.Row;
import dev.bobbin.spi.Render;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.felix.service.command.CommandSession;
import org.apache.felix.service.command.Descriptor;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The commands. Each prints to {@code System.out}, which Gogo redirects, and throws if it fails. */
@Component(
        service = PoolCommands.class,
        property = {
            "osgi.command.scope=pool",
            "osgi.command.function=list",
            "osgi.command.function=show",
            "osgi.command.function=config",
            "osgi.command.function=parts",
            "osgi.command.function=set",
            "osgi.command.function=create",
            "osgi.command.function=delete",
            "osgi.command.function=stuck",
            "osgi.command.function=advise",
            "osgi.command.function=top",
            "osgi.command.function=help"
        })
public final class PoolCommands {
    private static final int MOST_NAMES = 10;
    private static final String WORDS = "as above; --help prints this";

    private final PoolAdmin admin;

    /** Makes the commands over the service that does the work. */
    @Activate
    public PoolCommands(@Reference PoolAdmin admin) {
        this.admin = admin;
    }

    @Descriptor(Usage.LIST)
    public void list(@Descriptor(WORDS) String... words) {
        run(Usage.LIST, words, arguments -> {
            arguments.end();
            List<Row> rows = admin.pools().stream()
                    .map(pool -> new Row(
                            pool,
                            pool.status().isRunning() ? admin.stats(pool.name()).orElse(null) : null))
                    .toList();
            print(arguments, new Overview(rows, admin.waitingConsumers()), Listings::overview);
        });
    }

    @Descriptor(Usage.SHOW)
    public void show(@Descriptor(WORDS) String... words) {
        run(Usage.SHOW, words, arguments -> {
            PoolInfo pool = existing(arguments.onlyName());
            admin.report(pool.name())
                    .ifPresentOrElse(
                            report -> print(arguments, report, PoolDetails::ofRunning),
                            () -> print(arguments, new Row(pool, null), row -> PoolDetails.ofStopped(pool)));
        });
    }

    @Descriptor(Usage.CONFIG)
    public void config(@Descriptor(WORDS) String... words) {
        run(
                Usage.CONFIG,
                words,
                arguments -> print(arguments, running(arguments.onlyName()).settings(), Listings::settings));
    }

    @Descriptor(Usage.PARTS)
    public void parts(@Descriptor(WORDS) String... words) {
        run(Usage.PARTS, words, arguments -> {
            arguments.end();
            print(arguments, admin.parts(), Listings::parts);
        });
    }

    @Descriptor(Usage.SET)
    public void set(@Descriptor(WORDS) String... words) {
        run(Usage.SET, words, arguments -> {
            String name = existing(arguments.name()).name();
            Map<String, String> changes = arguments.settings();
            if (changes.isEmpty()) {
                throw arguments.misuse("nothing to set");
            }
            conclude(arguments, admin.update(name, changes));
        });
    }

    @Descriptor(Usage.CREATE)
    public void create(@Descriptor(WORDS) String... words) {
        run(Usage.CREATE, words, arguments -> {
            String name = arguments.name();
            if (name.contains("=")) {
                throw arguments.misuse("expected the pool's name before '" + name + "'");
            }
            conclude(arguments, admin.create(name, arguments.settings()));
        });
    }

    @Descriptor(Usage.DELETE)
    public void delete(@Descriptor(WORDS) String... words) {
        run(
                Usage.DELETE,
                words,
                arguments -> conclude(
                        arguments, admin.delete(existing(arguments.onlyName()).name())));
    }

    @Descriptor(Usage.STUCK)
    public void stuck(@Descriptor(WORDS) String... words) {
        run(Usage.STUCK, words, arguments -> {
            List<Blockage> blockages = reports(arguments.optionalWord()).stream()
                    .flatMap(report -> Blockage.of(report).stream())
                    .toList();
            print(arguments, blockages, Listings::blockages);
        });
    }

    @Descriptor(Usage.ADVISE)
    public void advise(@Descriptor(WORDS) String... words) {
        run(Usage.ADVISE, words, arguments -> {
            Map<String, List<PoolReport.Advice>> byPool = new LinkedHashMap<>();
            reports(arguments.optionalWord())
                    .forEach(report -> byPool.put(report.info().name(), report.advice()));
            print(arguments, byPool, Listings::advice);
        });
    }

    @Descriptor(Usage.TOP)
    public void top(CommandSession session, @Descriptor(WORDS) String... words) {
        run(Usage.TOP, words, arguments -> {
            Optional<String> frames = arguments.optionalWord();
            if (frames.isEmpty() && !arguments.json() && isTerminal(session)) {
                Top.live(() -> reports(Optional.empty()), session.getKeyboard(), session.getConsole());
            } else if (frames.orElse("1").matches("[1-9][0-9]{0,8}")) {
                printFrames(arguments, Integer.parseInt(frames.orElse("1")));
            } else {
                throw arguments.misuse("FRAMES is a number from 1 up, not '" + frames.orElseThrow() + "'");
            }
        });
    }

    @Descriptor(Usage.HELP)
    public void help(@Descriptor(WORDS) String... words) {
        run(Usage.HELP, words, arguments -> Usage.of(arguments.optionalWord()).forEach(System.out::println));
    }

    /** The launcher says so in a variable, since its client's terminal is not this process's. */
    @SuppressWarnings("SystemConsoleNull") // On 17 and on 25 there is no console when a stream is redirected.
    private static boolean isTerminal(CommandSession session) {
        return session.get(".terminal") instanceof Boolean terminal ? terminal : System.console() != null;
    }

    private void printFrames(Arguments arguments, int frames) throws InterruptedException {
        for (int frame = 0; frame < frames; frame++) {
            if (frame > 0) {
                Thread.sleep(1000);
            }
            print(arguments, reports(Optional.empty()), Top::frame);
        }
    }

    private List<PoolReport> reports(Optional<String> onlyPool) {
        return onlyPool.map(name -> List.of(running(name))).orElseGet(admin::pools).stream()
                .filter(pool -> pool.status().isRunning())
                .flatMap(pool -> admin.report(pool.name()).stream())
                .toList();
    }

    private PoolInfo running(String name) {
        PoolInfo pool = existing(name);
        if (!pool.status().isRunning()) {
            throw new IllegalArgumentException(
                    "pool '" + name + "' does not run; it is " + pool.status() + ": " + pool.cause());
        }
        return pool;
    }

    private PoolInfo existing(String name) {
        return admin.pool(name).orElseThrow(() -> {
            List<String> names =
                    admin.pools().stream().map(PoolInfo::name).distinct().toList();
            return new IllegalArgumentException("no pool is named '" + name + "'; "
                    + (names.isEmpty() || names.size() > MOST_NAMES
                            ? "see pool:list"
                            : "the pools are " + String.join(", ", names)));
        });
    }

    private static void conclude(Arguments arguments, PoolAdmin.Change change) {
        if (change.applied() || arguments.json()) {
            print(arguments, change, done -> new Page().line(done.message()));
        }
        if (!change.applied()) {
            throw new IllegalStateException(change.message());
        }
    }

    private static <T> void print(Arguments arguments, T value, Function<T, Page> view) {
        List<String> lines = arguments.json()
                ? List.of(Render.json(value))
                : view.apply(value).lines();
        System.out.println(String.join(System.lineSeparator(), lines));
    }

    private static void run(String usage, String[] words, Command command) {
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

    private interface Command {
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
