package dev.bobbin.launcher;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.osgi.framework.BundleException;

/** The {@code bobbin} command. */
public final class Main {
    private static final int FAILED = 1;
    private static final int BAD_USAGE = 2;

    private Main() {}

    /** Runs the command line. The start script names the distribution's folder in {@code bobbin.install}. */
    public static void main(String[] args) {
        System.exit(run(List.of(args)));
    }

    private static int run(List<String> args) {
        Path install = Path.of(System.getProperty("bobbin.install", "")).toAbsolutePath();
        Options options;
        try {
            options = Options.parse(args, Path.of(System.getProperty("bobbin.home", install.toString())));
        } catch (IllegalArgumentException e) {
            return fail(BAD_USAGE, e.getMessage() + " (see bobbin --help)");
        }
        if (options.wantsHelp()) {
            System.out.print(Options.USAGE);
            return 0;
        }
        StderrLog.showFrom(options.logLevel());
        try {
            Container container = new Container(new Distribution(install), options);
            // Every way out ends here: the end of the job, "stop 0", Ctrl-C and SIGTERM.
            Runtime.getRuntime().addShutdownHook(new Thread(container::stop, "bobbin-shutdown"));
            return container.run();
        } catch (IOException | BundleException | InvalidPathException e) {
            return fail(FAILED, Objects.toString(e.getMessage(), e.toString()));
        }
    }

    private static int fail(int status, String message) {
        System.err.println("bobbin: " + message);
        return status;
    }
}
