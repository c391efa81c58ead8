package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Job;
import java.io.File;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.felix.framework.Logger;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Constants;

/** The properties of Felix and of the bundles that come with it. */
final class FrameworkSettings {
    private FrameworkSettings() {}

    static Map<String, Object> of(Path scratch, Path deploy) {
        Map<String, Object> properties = new HashMap<>();
        properties.put(Constants.FRAMEWORK_STORAGE, scratch.resolve("cache").toString());
        properties.put("felix.log.logger", new FelixLog());
        properties.put("org.osgi.service.log.admin.loglevel", "INFO");
        // The launcher reads the commands: Gogo's own console knows no UTF-8, and prints errors to standard output.
        properties.put("gosh.args", "--nointeractive");
        properties.put(Job.DEPLOY_FOLDER, deploy.toString().replace(File.separatorChar, '/'));
        properties.put("dev.bobbin.config.supplied", Job.DEFAULT_POOL);
        fileInstall(scratch).forEach((key, value) -> properties.put("felix.fileinstall." + key, value));
        return properties;
    }

    private static Map<String, String> fileInstall(Path scratch) {
        return Map.ofEntries(
                // By reference, since a comma in the path itself would split it in two.
                Map.entry("dir", "${" + Job.DEPLOY_FOLDER + "}"),
                Map.entry("tmpdir", scratch.resolve("fileinstall").toString()),
                Map.entry("filter", Job.WATCHED_FILES),
                Map.entry("subdir.mode", "skip"),
                Map.entry("configEncoding", "UTF-8"),
                // Write-back would reformat the user's files, and delete one along with its configuration.
                Map.entry("enableConfigSave", "false"),
                // Change notification does not see through symbolic links or network mounts.
                Map.entry("disableNio2", "true"),
                Map.entry("poll", String.valueOf(Job.POLL_MILLIS)),
                Map.entry("noInitialDelay", "true"),
                // A deployed bundle that satisfies an optional import of DS must not restart every pool.
                Map.entry("optionalImportRefreshScope", "managed"),
                Map.entry("log.level", "2"));
    }

    /** Felix's own errors, which it would print to standard output. */
    private static final class FelixLog extends Logger {
        @Override
        protected void doLog(int level, String message, @Nullable Throwable cause) {
            System.getLogger("felix").log(Level.ERROR, message, cause);
        }
    }
}
