package dev.bobbin.launcher;

import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
            return run(new Distribution(install), options);
        } catch (UsageException e) {
            return fail(BAD_USAGE, String.valueOf(e.getMessage()));
        } catch (IOException | BundleException | InvalidPathException e) {
            return fail(FAILED, Objects.toString(e.getMessage(), e.toString()));
        }
    }

    private static int run(Distribution distribution, Options options) throws IOException, BundleException {
        if (options.isCheck()) {
            int status = 0;
            // A framework for each folder, since each is some launcher's whole deploy/.
            for (Map<String, String> folder : CheckedPaths.byFolder(options.checkedPaths())) {
                status = Math.max(status, new Container(distribution, options, folder).run());
            }
            return status;
        }
        Optional<Integer> attached = options.wantsShell() ? ShellClient.run(options) : Optional.empty();
        return attached.isPresent() ? attached.get() : new Container(distribution, options, Map.of()).run();
    }

    private static int fail(int status, String message) {
        System.err.println("bobbin: " + message);
        return status;
    }
}
