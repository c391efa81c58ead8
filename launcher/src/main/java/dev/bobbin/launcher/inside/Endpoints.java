package dev.bobbin.launcher.inside;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.osgi.framework.BundleContext;

/** The only ports that the launcher ever opens: each on request, by default on loopback, and behind a password. */
public final class Endpoints {
    /** The address of both, unless the operator names another for Prometheus. */
    public static final String HOST = "127.0.0.1";

    /** The user name for both. */
    public static final String USER = "bobbin";

    /** The framework property that holds the console's port, if that is wanted. */
    public static final String CONSOLE_PORT = "dev.bobbin.launcher.console.port";

    /** The framework property that the Web Console takes its password from. */
    public static final String CONSOLE_PASSWORD = "felix.webconsole.password";

    /** The framework property that holds the port for Prometheus, if that is wanted. */
    public static final String PROMETHEUS_PORT = "dev.bobbin.launcher.prometheus.port";

    /** The framework property that holds the address for Prometheus, in brackets if it is IPv6. */
    public static final String PROMETHEUS_HOST = "dev.bobbin.launcher.prometheus.host";

    /** The framework property that holds the path of the file with Prometheus's password. */
    public static final String PROMETHEUS_PASSWORD_FILE = "dev.bobbin.launcher.prometheus.file";

    private Endpoints() {}

    /** Returns 128 random bits, in hexadecimal. */
    public static String newPassword() {
        byte[] bits = new byte[16];
        new SecureRandom().nextBytes(bits);
        return HexFormat.of().formatHex(bits);
    }

    /** Opens what was asked for and prints the way in, or else prints the cause and returns false. */
    static boolean open(Services services) throws InterruptedException {
        BundleContext context = services.context();
        try {
            if (context.getProperty(CONSOLE_PORT) != null) {
                System.err.println(ConsoleEndpoint.open(services));
            }
            if (context.getProperty(PROMETHEUS_PORT) != null) {
                System.err.println(PrometheusEndpoint.open(services));
            }
            return true;
        } catch (IOException e) {
            System.err.println("bobbin: " + e.getMessage());
            return false;
        }
    }
}
