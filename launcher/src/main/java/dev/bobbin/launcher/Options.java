package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The command line: what to run, on which bundles, with which framework properties. */
final class Options {
    static final String USAGE = """
            Usage: bobbin [OPTION]...
                   bobbin [OPTION]... check PATH...
                   bobbin [OPTION]... demo [FOLDER]

            Opens a shell in the launcher that runs on the home. If none does, starts one: Felix with
            Bobbin, watching deploy/ for bundles and .cfg files.

              --home DIR    the home, which holds deploy/
              --headless    start a launcher without a shell, until Ctrl-C or SIGTERM
              -c COMMANDS   run shell commands, separated by ';', and exit
              --pid PID     use this launcher, where several run on the home
              --with NAME   also start the bundles in the distribution's optional/NAME/
              --console[=PORT]
                            serve the web console on 127.0.0.1 (port 8080), with a new password
              --prometheus[=[ADDRESS:]PORT]
                            serve /metrics (on 127.0.0.1:9464); the password is in DIR/prometheus.password
              -h, --help    print this

            check tries pool files, or folders of them, with the plug-ins beside them, and starts no
            application. It exits with 1 if a file is wrong.

            demo prints the SHA-256 of every file under FOLDER (default: the running JDK),
            and swaps the pool's parts while it works.
            """;

    private final Set<String> optionalFolders = new LinkedHashSet<>();
    private final Map<String, String> properties = new HashMap<>();
    private final Monitoring monitoring = new Monitoring(optionalFolders, properties);
    private final List<Path> checkedPaths = new ArrayList<>();
    private final List<String> ports = new ArrayList<>();
    private Path home;
    private @Nullable String pid;
    private boolean check;
    private boolean help;

    private Options(Path home) {
        this.home = home;
    }

    /** Reads the arguments, or throws {@link IllegalArgumentException} naming the one that is wrong. */
    static Options parse(List<String> args, Path defaultHome) {
        Options options = new Options(defaultHome);
        Deque<String> rest = new ArrayDeque<>(args);
        while (!rest.isEmpty()) {
            options.take(rest.remove(), rest);
        }
        options.monitoring.complete(options.home());
        if (!options.help) {
            options.refuseMixtures();
        }
        return options;
    }

    private void take(String arg, Deque<String> rest) {
        if (check && !arg.isEmpty() && !arg.startsWith("-")) {
            checkedPaths.add(Path.of(arg));
            return;
        }
        switch (arg) {
            case "-h", "--help" -> help = true;
            case "--home" -> home = Path.of(valueOf(arg, rest));
            case "--headless" -> properties.put(Job.HEADLESS, "true");
            case "-c" -> properties.merge(Job.COMMANDS, valueOf(arg, rest), (first, next) -> first + "\n" + next);
            case "--with" -> optionalFolders.add(valueOf(arg, rest));
            case "--pid" -> pid = valueOf(arg, rest);
            case "check" -> check = true;
            case "demo" -> {
                boolean hasFolder = !rest.isEmpty() && !rest.element().startsWith("-");
                properties.put(Job.DEMO_FOLDER, hasFolder ? valueOf(arg, rest) : System.getProperty("java.home"));
            }
            default -> {
                if (!monitoring.take(arg)) {
                    throw new IllegalArgumentException("unknown argument '" + arg + "'");
                } else if (arg.contains("=")) {
                    ports.add(arg);
                }
            }
        }
    }

    private void refuseMixtures() {
        if (check && (checkedPaths.isEmpty() || isDemo())) {
            throw new IllegalArgumentException("check needs a file or a folder, and cannot be combined with demo");
        }
        if (!usesHome() && (commands().isPresent() || monitoring.servesAny())) {
            throw new IllegalArgumentException(
                    (check ? "check" : "demo") + " cannot be combined with -c, --console or --prometheus");
        }
        if (pid != null && !wantsShell()) {
            throw new IllegalArgumentException("--pid goes with -c or the prompt");
        }
    }

    private static String valueOf(String option, Deque<String> rest) {
        if (rest.isEmpty() || rest.element().isEmpty()) {
            throw new IllegalArgumentException(option + " needs a value");
        }
        return rest.remove();
    }

    boolean wantsHelp() {
        return help;
    }

    private boolean isDemo() {
        return properties.containsKey(Job.DEMO_FOLDER);
    }

    boolean isCheck() {
        return check;
    }

    List<Path> checkedPaths() {
        return checkedPaths;
    }

    boolean usesHome() {
        return !check && !isDemo();
    }

    Path home() {
        return home.toAbsolutePath();
    }

    boolean wantsShell() {
        return usesHome() && (commands().isPresent() || !properties.containsKey(Job.HEADLESS));
    }

    /** A launcher that {@code -c} starts takes no clients, since it would stop under them. */
    boolean takesClients() {
        return usesHome() && commands().isEmpty();
    }

    Optional<String> commands() {
        return Optional.ofNullable(properties.get(Job.COMMANDS));
    }

    Optional<String> pid() {
        return Optional.ofNullable(pid);
    }

    /** Returns the options that add bundles or ports, each in one spelling. */
    List<String> additions() {
        return Stream.concat(optionalFolders.stream().map(Monitoring::optionFor), ports.stream())
                .toList();
    }

    /** Returns the names of the folders under {@code optional/} whose bundles start too. */
    Set<String> optionalFolders() {
        return optionalFolders;
    }

    Map<String, String> frameworkProperties() {
        return properties;
    }

    /** The check and the demo tell their own story, and a script wants to hear only of trouble. */
    Level logLevel() {
        if (!usesHome()) {
            return Level.ERROR;
        }
        return properties.containsKey(Job.COMMANDS) ? Level.WARNING : Level.INFO;
    }
}
