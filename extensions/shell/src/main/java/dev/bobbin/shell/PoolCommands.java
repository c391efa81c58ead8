package dev.bobbin.shell;

import static dev.bobbin.shell.Replies.conclude;
import static dev.bobbin.shell.Replies.print;
import static dev.bobbin.shell.Replies.run;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolReport;
import dev.bobbin.shell.Listings.Blockage;
import dev.bobbin.shell.Listings.Overview;
import dev.bobbin.shell.Listings.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
            "osgi.command.function=stack",
            "osgi.command.function=limit",
            "osgi.command.function=interrupt",
            "osgi.command.function=cancel",
            "osgi.command.function=advise",
            "osgi.command.function=top",
            "osgi.command.function=help"
        })
public final class PoolCommands {
    private static final String TASK_ID = "[0-9]{1,18}";
    private static final String WORDS = "as above; --help prints this";

    private final PoolAdmin admin;
    private final Lookup lookup;

    /** Makes the commands over the service that does the work. */
    @Activate
    public PoolCommands(@Reference PoolAdmin admin) {
        this.admin = admin;
        lookup = new Lookup(admin);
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
            PoolInfo pool = lookup.existing(arguments.onlyName());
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
                arguments ->
                        print(arguments, lookup.running(arguments.onlyName()).settings(), Listings::settings));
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
            String name = lookup.existing(arguments.name()).name();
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
                        arguments,
                        admin.delete(lookup.existing(arguments.onlyName()).name())));
    }

    @Descriptor(Usage.STUCK)
    public void stuck(@Descriptor(WORDS) String... words) {
        run(Usage.STUCK, words, arguments -> {
            List<PoolReport> reports = lookup.reports(arguments.optionalWord());
            List<Blockage> blockages = reports.stream()
                    .flatMap(report -> Blockage.of(report).stream())
                    .toList();
            print(arguments, blockages, found -> TaskViews.blockages(found, reports));
        });
    }

    @Descriptor(Usage.STACK)
    public void stack(@Descriptor(WORDS) String... words) {
        run(Usage.STACK, words, arguments -> {
            String name = lookup.running(arguments.name()).name();
            Optional<String> id = arguments.optionalWord();
            if (id.isPresent() && !id.get().matches(TASK_ID)) {
                throw arguments.misuse("ID is a number from pool:show, not '" + id.get() + "'");
            }
            print(arguments, lookup.stacks(name, id.map(Long::valueOf)), tasks -> TaskViews.stacks(name, tasks));
        });
    }

    @Descriptor(Usage.LIMIT)
    public void limit(@Descriptor(WORDS) String... words) {
        run(Usage.LIMIT, words, arguments -> {
            String name = lookup.existing(arguments.name()).name();
            conclude(arguments, admin.limit(name, arguments.word("the owner"), arguments.settings("maxThreads")));
        });
    }

    @Descriptor(Usage.INTERRUPT)
    public void interrupt(@Descriptor(WORDS) String... words) {
        run(Usage.INTERRUPT, words, arguments -> {
            String name = lookup.running(arguments.name()).name();
            String target = arguments.word("the task's id or the owner");
            arguments.end();
            conclude(
                    arguments,
                    target.matches(TASK_ID) && !arguments.has("--owner")
                            ? admin.interrupt(name, Long.parseLong(target))
                            : admin.interruptOwner(name, target));
        });
    }

    @Descriptor(Usage.CANCEL)
    public void cancel(@Descriptor(WORDS) String... words) {
        run(Usage.CANCEL, words, arguments -> {
            String name = lookup.running(arguments.name()).name();
            String owner = arguments.word("the owner");
            arguments.end();
            conclude(arguments, admin.cancelWaiting(name, owner));
        });
    }

    @Descriptor(Usage.ADVISE)
    public void advise(@Descriptor(WORDS) String... words) {
        run(Usage.ADVISE, words, arguments -> {
            Map<String, List<PoolReport.Advice>> byPool = new LinkedHashMap<>();
            lookup.reports(arguments.optionalWord())
                    .forEach(report -> byPool.put(report.info().name(), report.advice()));
            print(arguments, byPool, Listings::advice);
        });
    }

    @Descriptor(Usage.TOP)
    public void top(CommandSession session, @Descriptor(WORDS) String... words) {
        run(Usage.TOP, words, arguments -> {
            Optional<String> frames = arguments.optionalWord();
            if (frames.isEmpty() && !arguments.json() && isTerminal(session)) {
                Top.live(() -> lookup.reports(Optional.empty()), session.getKeyboard(), session.getConsole());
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
            print(arguments, lookup.reports(Optional.empty()), Top::frame);
        }
    }
}
