package dev.bobbin.itests.harness;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.Constants;

/** A bundle made from a test's classes. The framework defines them anew, in the bundle's own class loader. */
public final class TestBundle {
    private final String name;
    private final Manifest manifest = new Manifest();
    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    private TestBundle(String name) {
        this.name = name;
        header(Attributes.Name.MANIFEST_VERSION.toString(), "1.0");
        header(Constants.BUNDLE_MANIFESTVERSION, "2");
        header(Constants.BUNDLE_SYMBOLICNAME, name);
        header(Constants.BUNDLE_VERSION, "1.0.0");
        header(Constants.IMPORT_PACKAGE, "org.osgi.framework,org.osgi.util.tracker,dev.bobbin.api,dev.bobbin.spi");
    }

    /** Starts an empty bundle that imports the framework's packages and Bobbin's. */
    public static TestBundle named(String symbolicName) {
        return new TestBundle(symbolicName);
    }

    /** Adds a top-level class and all that is nested in it. */
    public TestBundle with(Class<?> type) {
        for (Class<?> member : type.getNestMembers()) {
            String path = member.getName().replace('.', '/') + ".class";
            try (InputStream bytes = Objects.requireNonNull(member.getResourceAsStream("/" + path), path)) {
                entries.put(path, bytes.readAllBytes());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return this;
    }

    /** Adds a class as the activator. */
    public TestBundle activator(Class<? extends BundleActivator> type) {
        return with(type).header(Constants.BUNDLE_ACTIVATOR, type.getName());
    }

    /** Adds a text file. */
    public TestBundle file(String path, String text) {
        entries.put(path, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** Imports one more package. */
    public TestBundle importing(String packageName) {
        String imports = manifest.getMainAttributes().getValue(Constants.IMPORT_PACKAGE);
        return header(Constants.IMPORT_PACKAGE, imports + "," + packageName);
    }

    /** Sets a manifest header. */
    public TestBundle header(String key, String value) {
        manifest.getMainAttributes().putValue(key, value);
        return this;
    }

    /** Returns the symbolic name. */
    public String name() {
        return name;
    }

    /** Returns the jar. */
    public InputStream open() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JarOutputStream jar = new JarOutputStream(bytes, manifest)) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                jar.putNextEntry(new JarEntry(entry.getKey()));
                jar.write(entry.getValue());
            }
        }
        return new ByteArrayInputStream(bytes.toByteArray());
    }
}
