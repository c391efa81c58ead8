package dev.bobbin.launcher;

import java.io.PrintStream;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.Map;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;

/**
 * The bundle from which the console and the health check get SLF4J. Left alone, it prints every message to standard
 * output, and takes over the JDK's logging.
 */
final class PaxLogging {
    private static final String PREFIX = "org.ops4j.pax.logging.";

    private PaxLogging() {}

    static boolean isIn(Path jar) {
        return String.valueOf(jar.getFileName()).startsWith("pax-logging-api");
    }

    static Map<String, String> settings(Path scratch) {
        return Map.of(
                PREFIX + "DefaultServiceLog.level", "WARN",
                PREFIX + "service.frameworkEventsLogLevel", "DISABLED",
                PREFIX + "skipJUL", "true",
                // It looks for a stream service only if it has a file to fall back on, which it then never opens.
                PREFIX + "useFileLogFallback", scratch.resolve("pax.log").toString());
    }

    /** Must come before the bundle starts. The service is a proxy, since only that bundle has its interface. */
    static void printTo(PrintStream stream, Bundle bundle, BundleContext context) throws BundleException {
        Class<?> provider;
        try {
            provider = bundle.loadClass(PREFIX + "spi.PaxDefaultLogStreamProvider");
        } catch (ClassNotFoundException e) {
            throw new BundleException("cannot use " + bundle.getLocation() + ": " + e, e);
        }
        InvocationHandler handler = (proxy, method, arguments) -> switch (method.getName()) {
            case "stream" -> stream;
            case "close" -> null;
            default -> method.invoke(stream, arguments);
        };
        Object service = Proxy.newProxyInstance(provider.getClassLoader(), new Class<?>[] {provider}, handler);
        context.registerService(provider.getName(), service, null);
    }
}
