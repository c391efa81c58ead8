package dev.bobbin.launcher.inside;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/**
 * The pool that comes before a folder's files, as a bundle there may need it to start. It has the PID that File Install
 * gives {@code dev.bobbin.pool-default.cfg}, so such a file takes over; and it gives way to another that sets its name.
 */
record DefaultPool(Configuration supplied, PoolAdmin admin) {
    private static final String FACTORY_PID = "dev.bobbin.pool";
    private static final Duration APPLY_TIMEOUT = Duration.ofSeconds(30);

    static DefaultPool supply(Path folder, Services services) throws IOException, InterruptedException {
        PoolAdmin admin = services.await(PoolAdmin.class);
        Configuration supplied =
                services.await(ConfigurationAdmin.class).getFactoryConfiguration(FACTORY_PID, Job.DEFAULT_POOL, "?");
        if (!Files.exists(folder.resolve(FACTORY_PID + "-" + Job.DEFAULT_POOL + ".cfg"))) {
            supplied.update(FrameworkUtil.asDictionary(Map.of("name", Job.DEFAULT_POOL)));
        }
        return new DefaultPool(supplied, admin);
    }

    /** Once the files are installed, waits for their pools, and gives way if one of them wants the name. */
    void settle() throws IOException, InterruptedException {
        awaitApplied();
        long claims = admin.pools().stream()
                .map(PoolInfo::name)
                .filter(Job.DEFAULT_POOL::equals)
                .count();
        if (claims > 1
                && supplied.getProperties() != null
                && supplied.getProperties().get(DeployFolder.FILENAME) == null) {
            supplied.delete();
            awaitApplied();
        }
    }

    private void awaitApplied() throws InterruptedException {
        if (!admin.awaitApplied(APPLY_TIMEOUT)) {
            System.getLogger(Job.LOGGER)
                    .log(Level.WARNING, "Some pools are still not wired after " + APPLY_TIMEOUT.toSeconds() + " s");
        }
    }
}
