package dev.bobbin.launcher;

import dev.bobbin.launcher.inside.Endpoints;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns {@code --console} and {@code --prometheus} into optional folders and framework properties. */
record Monitoring(Set<String> folders, Map<String, String> properties) {
    private static final String CONSOLE_PORT = "8080";
    private static final String PROMETHEUS_PORT = "9464";
    private static final Set<String> SERVERS = Set.of("console", "prometheus");
    private static final Pattern ADDRESS_AND_PORT = Pattern.compile("(\\[[^\\[\\]]+]|[^:/\\s]+):([0-9]+)");

    /** Takes the argument if it is one of the two. */
    boolean take(String arg) {
        String option = arg.split("=", 2)[0];
        String portProperty = switch (option) {
            case "--console" -> Endpoints.CONSOLE_PORT;
            case "--prometheus" -> Endpoints.PROMETHEUS_PORT;
            default -> null;
        };
        if (portProperty == null) {
            return false;
        }
        folders.add(option.substring(2));
        if (!arg.equals(option)) {
            String value = arg.substring(option.length() + 1);
            Matcher both = ADDRESS_AND_PORT.matcher(value);
            if (portProperty.equals(Endpoints.PROMETHEUS_PORT)) {
                properties.put(Endpoints.PROMETHEUS_HOST, both.matches() ? both.group(1) : Endpoints.HOST);
                value = both.matches() ? both.group(2) : value;
            }
            properties.put(portProperty, port(option, value));
        }
        return true;
    }

    /** Goes by the folders, so that {@code --with console} cannot start the console with its stock password. */
    void complete(Path home) {
        if (folders.contains("console")) {
            String port = properties.computeIfAbsent(Endpoints.CONSOLE_PORT, unset -> CONSOLE_PORT);
            properties.put("org.osgi.service.http.port", port);
            properties.put("org.apache.felix.http.host", Endpoints.HOST);
            properties.put("felix.webconsole.username", Endpoints.USER);
            properties.put(Endpoints.CONSOLE_PASSWORD, Endpoints.newPassword());
        }
        if (folders.contains("prometheus")) {
            folders.add("micrometer");
            properties.putIfAbsent(Endpoints.PROMETHEUS_HOST, Endpoints.HOST);
            properties.putIfAbsent(Endpoints.PROMETHEUS_PORT, PROMETHEUS_PORT);
            properties.put(
                    Endpoints.PROMETHEUS_PASSWORD_FILE,
                    home.resolve("prometheus.password").toString());
        }
    }

    boolean servesAny() {
        return SERVERS.stream().anyMatch(folders::contains);
    }

    static String optionFor(String folder) {
        return (SERVERS.contains(folder) ? "--" : "--with ") + folder;
    }

    private static String port(String option, String text) {
        if (!text.matches("[0-9]{1,5}") || Integer.parseInt(text) > 65_535) {
            String address = option.equals("--prometheus") ? "; an address goes first: 0.0.0.0:9464, [::1]:9464" : "";
            throw new IllegalArgumentException(
                    option + " needs a port up to 65535, or 0 for any free one, not '" + text + "'" + address);
        }
        return Integer.valueOf(text).toString();
    }
}
