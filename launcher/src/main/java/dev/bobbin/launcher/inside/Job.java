package dev.bobbin.launcher.inside;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.function.IntSupplier;
import org.apache.felix.service.command.CommandProcessor;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/** What the command line asked for. It comes as framework properties, and the result is the exit status. */
public final class Job implements IntSupplier {
    /** The framework property that holds the commands of {@code -c}. */
    public static final String COMMANDS = "dev.bobbin.launcher.commands";

    /** The framework property that is set when there is to be no shell. */
    public static final String HEADLESS = "dev.bobbin.launcher.headless";

    /** The framework property that holds the demo's folder, as it was typed. */
    public static final String DEMO_FOLDER = "dev.bobbin.launcher.demo";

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

    private static final String FACTORY_PID = "dev.bobbin.pool";
    private static final Duration APPLY_TIMEOUT = Duration.ofSeconds(30);

    private final BundleContext context;
    private final Services services;

    Job(BundleContext context) {
        this.context = context;
        this.services = new Services(context);
    }

    @Override
    public int getAsInt() {
        try {
            String folder = context.getProperty(DEMO_FOLDER);
            return folder != null ? Demo.run(folder, services) : serve();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (BundleException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private int serve() throws IOException, BundleException, InterruptedException {
        if (!Endpoints.open(services)) {
            return 1;
        }
        Path deploy = Path.of(context.getProperty(DEPLOY_FOLDER));
        applyFiles(deploy);
        System.getLogger(LOGGER).log(Level.INFO, "Ready; watching " + deploy);
        String commands = context.getProperty(COMMANDS);
        if (commands == null && context.getProperty(HEADLESS) != null) {
            new CountDownLatch(1).await();
        }
        try (Shell shell = new Shell(services.await(CommandProcessor.class))) {
            boolean succeeded = commands != null ? shell.execute(commands) : shell.readUntilEnd();
            return succeeded ? 0 : 1;
        }
    }

    /**
     * The default pool comes first, as a deployed bundle may need it to start. It has the PID that File Install gives
     * {@code dev.bobbin.pool-default.cfg}, so such a file takes over; and it gives way to another file that sets its name.
     */
    private void applyFiles(Path deploy) throws IOException, BundleException, InterruptedException {
        PoolAdmin admin = services.await(PoolAdmin.class);
        Configuration supplied =
                services.await(ConfigurationAdmin.class).getFactoryConfiguration(FACTORY_PID, DEFAULT_POOL, "?");
        if (!Files.exists(deploy.resolve(FACTORY_PID + "-" + DEFAULT_POOL + ".cfg"))) {
            supplied.update(FrameworkUtil.asDictionary(Map.of("name", DEFAULT_POOL)));
        }
        DeployFolder.watch(deploy, services);
        awaitApplied(admin);
        long claims = admin.pools().stream()
                .map(PoolInfo::name)
                .filter(DEFAULT_POOL::equals)
                .count();
        if (claims > 1 && supplied.getProperties().get(DeployFolder.FILENAME) == null) {
            supplied.delete();
            awaitApplied(admin);
        }
    }

    private static void awaitApplied(PoolAdmin admin) throws InterruptedException {
        if (!admin.awaitApplied(APPLY_TIMEOUT)) {
            System.getLogger(LOGGER)
                    .log(Level.WARNING, "Some pools are still not wired after " + APPLY_TIMEOUT.toSeconds() + " s");
        }
    }
}
