package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The command line: what to run, on which bundles, with which framework properties. */
final class Options {
    static final String USAGE = """
            Usage: bobbin [OPTION]...
                   bobbin [OPTION]... demo [FOLDER]

            Starts Felix with Bobbin and a shell, and watches deploy/ for bundles and .cfg files.

              --home DIR    watch DIR/deploy/
              --headless    run without a shell, until Ctrl-C or SIGTERM
              -c COMMANDS   run shell commands, separated by ';', and exit
              --with NAME   also start the bundles in the distribution's optional/NAME/
              --console[=PORT]
                            serve the web console on 127.0.0.1 (port 8080), with a new password
              --prometheus[=PORT]
                            serve /metrics on 127.0.0.1 (port 9464); the password is in DIR/prometheus.password
              -h, --help    print this

            demo prints the SHA-256 of every file under FOLDER (default: the running JDK),
            and swaps the pool's parts while it works.
            """;

    private final Set<String> optionalFolders = new LinkedHashSet<>();
    private final Map<String, String> properties = new HashMap<>();
    private final Monitoring monitoring = new Monitoring(optionalFolders, properties);
    private Path home;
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
        if (options.isDemo() && options.properties.containsKey(Job.COMMANDS)) {
            throw new IllegalArgumentException("demo cannot be combined with -c");
        }
        options.monitoring.complete(options.home.toAbsolutePath());
        return options;
    }

    private void take(String arg, Deque<String> rest) {
        switch (arg) {
            case "-h", "--help" -> help = true;
            case "--home" -> home = Path.of(valueOf(arg, rest));
            case "--headless" -> properties.put(Job.HEADLESS, "true");
            case "-c" -> properties.merge(Job.COMMANDS, valueOf(arg, rest), (first, next) -> first + "\n" + next);
            case "--with" -> optionalFolders.add(valueOf(arg, rest));
            case "demo" -> {
                boolean hasFolder = !rest.isEmpty() && !rest.element().startsWith("-");
                properties.put(Job.DEMO_FOLDER, hasFolder ? valueOf(arg, rest) : System.getProperty("java.home"));
            }
            default -> {
                if (!monitoring.take(arg)) {
                    throw new IllegalArgumentException("unknown argument '" + arg + "'");
                }
            }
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

    boolean isDemo() {
        return properties.containsKey(Job.DEMO_FOLDER);
    }

    Path deployFolder() {
        return home.toAbsolutePath().resolve("deploy");
    }

    /** Returns the names of the folders under {@code optional/} whose bundles start too. */
    Set<String> optionalFolders() {
        return optionalFolders;
    }

    Map<String, String> frameworkProperties() {
        return properties;
    }

    /** The demo narrates its own swaps, and a script wants to hear only of trouble. */
    Level logLevel() {
        if (isDemo()) {
            return Level.ERROR;
        }
        return properties.containsKey(Job.COMMANDS) ? Level.WARNING : Level.INFO;
    }
}
