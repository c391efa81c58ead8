package dev.bobbin.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.Constants;

/** Packs classes of the tests as a bundle. */
final class TestBundle {
    private final Manifest manifest = new Manifest();
    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    TestBundle(String name, String imports) {
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        header(Constants.BUNDLE_MANIFESTVERSION, "2");
        header(Constants.BUNDLE_SYMBOLICNAME, name);
        header(Constants.IMPORT_PACKAGE, imports);
    }

    TestBundle activator(Class<?> type) throws IOException {
        header(Constants.BUNDLE_ACTIVATOR, type.getName());
        return with(type);
    }

    /** Adds an immediate component, whose descriptor also has these elements. */
    TestBundle component(Class<?> type, String elements) throws IOException {
        header("Service-Component", "OSGI-INF/*.xml");
        String name = "component" + entries.size();
        entries.put("OSGI-INF/" + name + ".xml", """
                <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="%s" immediate="true">
                  <implementation class="%s"/>%s
                </scr:component>
                """.formatted(name, type.getName(), elements)
                .getBytes(UTF_8));
        return with(type);
    }

    TestBundle with(Class<?> type) throws IOException {
        String entry = type.getName().replace('.', '/') + ".class";
        try (InputStream code = type.getResourceAsStream("/" + entry)) {
            entries.put(entry, code.readAllBytes());
        }
        return this;
    }

    TestBundle embedJarOf(Class<?> member) throws IOException {
        String entry = "lib" + entries.size() + ".jar";
        try (InputStream jar =
                member.getProtectionDomain().getCodeSource().getLocation().openStream()) {
            entries.put(entry, jar.readAllBytes());
        }
        String before = manifest.getMainAttributes().getValue(Constants.BUNDLE_CLASSPATH);
        return header(Constants.BUNDLE_CLASSPATH, (before == null ? "." : before) + "," + entry);
    }

    void writeTo(Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (var entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
    }

    TestBundle header(String name, String value) {
        manifest.getMainAttributes().putValue(name, value);
        return this;
    }
}
