package dev.bobbin.launcher.inside;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.InvalidSyntaxException;

/** What the command line asked for. It comes as framework properties, and the result is the exit status. */
public final class Job implements IntSupplier {
    /** The framework property that holds the commands of {@code -c}. */
    public static final String COMMANDS = "dev.bobbin.launcher.commands";

    /** The framework property that is set when there is to be no shell. */
    public static final String HEADLESS = "dev.bobbin.launcher.headless";

    /** The framework property that holds the demo's folder, as it was typed. */
    public static final String DEMO_FOLDER = "dev.bobbin.launcher.demo";

    /** The framework property that holds the folder to check, as it was typed. */
    public static final String CHECKED_FOLDER = "dev.bobbin.launcher.check.folder";

    /** The framework property that holds the names of the files to report on, with slashes between them. */
    public static final String CHECKED_FILES = "dev.bobbin.launcher.check.files";

    /** Among those names, stands for the whole folder. */
    public static final String EVERY_FILE = ".";

    /** The service property that marks a socket on which shell clients connect. */
    public static final String SHELL_SOCKET = "dev.bobbin.launcher.shell";

    /** The names of the files that File Install takes. */
    public static final String WATCHED_FILES = "[^.].*\\.(cfg|config|jar)";

    /** The framework property that holds the watched folder. The runtime writes new pools' files there. */
    public static final String DEPLOY_FOLDER = "dev.bobbin.config.dir";

    /** The pool that is made at each start, unless a file defines it. */
    public static final String DEFAULT_POOL = "default";

    /** How often the watched folder is looked at. */
    public static final long POLL_MILLIS = 250;

    /** File Install's symbolic name. */
    public static final String FILE_INSTALL = "org.apache.felix.fileinstall";

    /** The name of the launcher's logger. */
    public static final String LOGGER = "dev.bobbin.launcher";

    /** File Install takes a file once two looks have found it the same. */
    private static final long NOTICE_MILLIS = 4 * POLL_MILLIS;

    private final BundleContext context;
    private final Services services;

    Job(BundleContext context) {
        this.context = context;
        this.services = new Services(context);
    }

    @Override
    public int getAsInt() {
        try {
            String checked = context.getProperty(CHECKED_FOLDER);
            if (checked != null) {
                List<String> files = List.of(context.getProperty(CHECKED_FILES).split("/", -1));
                return new Check(services, Path.of(checked), files).run() ? 0 : 1;
            }
            String folder = context.getProperty(DEMO_FOLDER);
            return folder != null ? Demo.run(folder, services) : serve();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (BundleException | InvalidSyntaxException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private int serve() throws IOException, BundleException, InvalidSyntaxException, InterruptedException {
        if (!Endpoints.open(services)) {
            return 1;
        }
        Path deploy = Path.of(context.getProperty(DEPLOY_FOLDER));
        DefaultPool defaultPool = DefaultPool.supply(deploy, services);
        Instant applied = Instant.now();
        DeployFolder.watch(deploy, services);
        defaultPool.settle();
        ShellServer.start(services, () -> awaitLateEdits(deploy, applied));
        System.getLogger(LOGGER).log(Level.INFO, "Ready; watching " + deploy);
        String commands = context.getProperty(COMMANDS);
        if (commands == null && context.getProperty(HEADLESS) != null) {
            new CountDownLatch(1).await();
        }
        try (Shell shell = Shell.onStandardStreams(services.await(CommandProcessor.class))) {
            boolean succeeded = commands != null ? shell.execute(commands) : shell.readUntilEnd("");
            return succeeded ? 0 : 1;
        }
    }

    /** A script that writes a file and then runs {@code -c} expects to see its effect, so File Install gets its time. */
    private static void awaitLateEdits(Path deploy, Instant applied) {
        File folder = deploy.toFile();
        long edited = Stream.concat(
                        Stream.of(folder), Stream.ofNullable(folder.listFiles()).flatMap(Stream::of))
                .mapToLong(File::lastModified)
                .max()
                .orElse(0);
        long age = System.currentTimeMillis() - edited;
        try {
            if (edited >= applied.toEpochMilli() && age >= 0 && age < NOTICE_MILLIS) {
                Thread.sleep(NOTICE_MILLIS - age);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
