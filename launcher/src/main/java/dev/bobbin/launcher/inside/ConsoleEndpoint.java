package dev.bobbin.launcher.inside;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Dictionary;
import java.util.Map;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.ConfigurationListener;
import org.osgi.service.cm.ConfigurationPlugin;

/** Sets up the Felix Web Console, whose bundles have started, for {@code --console}. */
final class ConsoleEndpoint {
    private static final String PID = "org.apache.felix.webconsole.internal.servlet.OsgiManager";

    /** The stock pages that only read. The others install bundles and edit settings without a CSRF token. */
    private static final String[] READ_ONLY_PAGES = {
        "org.apache.felix.webconsole.internal.compendium.LogServlet",
        "org.apache.felix.webconsole.internal.core.ServicesServlet",
        "org.apache.felix.webconsole.internal.misc.LicenseServlet"
    };

    private ConsoleEndpoint() {}

    /** Returns the line that tells the user the way in. */
    static String open(Services services) throws IOException, InterruptedException {
        BundleContext context = services.context();
        String password = context.getProperty(Endpoints.CONSOLE_PASSWORD);
        context.registerService(
                ConfigurationPlugin.class,
                (target, settings) -> secure(settings, password),
                FrameworkUtil.asDictionary(Map.of(ConfigurationPlugin.CM_TARGET, PID)));
        ConfigurationAdmin configurations = services.await(ConfigurationAdmin.class);
        ConfigurationListener onDeletion = event -> {
            if (event.getType() == ConfigurationEvent.CM_DELETED
                    && event.getPid().equals(PID)) {
                configure(configurations);
            }
        };
        context.registerService(ConfigurationListener.class, onDeletion, null);
        configure(configurations);
        services.awaitConfigurations();
        return "Console: " + address(context) + "system/console/bobbin (user " + Endpoints.USER + ", password "
                + password + ")";
    }

    /** Without a configuration there is nothing to {@link #secure}, and the console shows all its stock pages. */
    private static void configure(ConfigurationAdmin configurations) {
        try {
            configurations
                    .getConfiguration(PID, "?")
                    .update(FrameworkUtil.asDictionary(Map.of("default.render", "bobbin", "realm", "Bobbin")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Edits each configuration on its way to the console, those from {@code deploy/} too. Given one without a hashed
     * password, the console would go back to its stock password.
     */
    private static void secure(Dictionary<String, Object> settings, String password) {
        settings.put("username", Endpoints.USER);
        settings.put("password", "{sha-256}" + Base64.getEncoder().encodeToString(sha256(password)));
        if (settings.get("plugins") == null) {
            settings.put("plugins", READ_ONLY_PAGES);
        }
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Jetty starts whether or not it could listen, and lists the addresses where it does. */
    private static String address(BundleContext context) throws IOException {
        ServiceReference<?>[] listening;
        try {
            listening = context.getAllServiceReferences(null, "(osgi.http.endpoint=*)");
        } catch (InvalidSyntaxException e) {
            throw new IllegalStateException(e);
        }
        if (listening == null) {
            throw new IOException("the console cannot listen on " + Endpoints.HOST + ":"
                    + context.getProperty(Endpoints.CONSOLE_PORT) + "; --console=PORT names another port");
        }
        return ((String[]) listening[0].getProperty("osgi.http.endpoint"))[0];
    }
}
