package dev.bobbin.admin.osgi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.wiring.BundleWiring;

/** What the host's File Install does with a pool's file: where it looks, how it reads one, and whether it writes it. */
final class FileInstall {
    private static final String BUNDLE = "org.apache.felix.fileinstall";
    private static final String PREFIX = "felix.fileinstall.";

    /** File Install has no API that only reads a file. No other parser agrees with it on escapes, types and variables. */
    private static final String PARSER = BUNDLE + ".shaded.util.properties.TypedProperties";

    private final Function<String, @Nullable String> frameworkProperty;
    private final Supplier<Optional<ClassLoader>> loader;

    /** {@code loader} gives File Install's class loader, if it is running. */
    FileInstall(Function<String, @Nullable String> frameworkProperty, Supplier<Optional<ClassLoader>> loader) {
        this.frameworkProperty = frameworkProperty;
        this.loader = loader;
    }

    static FileInstall of(BundleContext context) {
        return new FileInstall(
                context::getProperty,
                () -> Stream.of(context.getBundles())
                        .filter(bundle -> BUNDLE.equals(bundle.getSymbolicName()) && bundle.getState() == Bundle.ACTIVE)
                        .findFirst()
                        .map(bundle -> bundle.adapt(BundleWiring.class))
                        .map(BundleWiring::getClassLoader));
    }

    static boolean isKeyValueFile(Path file) {
        return file.toString().matches("(?s).*\\.(cfg|config)");
    }

    boolean isRunning() {
        return loader.get().isPresent();
    }

    Charset charset() {
        return setting("configEncoding").map(Charset::forName).orElse(ISO_8859_1);
    }

    /** Returns whether the host saves each change of a configuration to its file, as it does unless told not to. */
    boolean writesBack() {
        // The second is the same setting's old name, and has the same sense.
        return isRunning()
                && setting("enableConfigSave")
                        .or(() -> setting("disableConfigSave"))
                        .map(Boolean::parseBoolean)
                        .orElse(true);
    }

    /** Returns the folders that the framework's properties have it watch. */
    List<File> folders() {
        return setting("dir").stream()
                .flatMap(list -> Stream.of(list.split(",")))
                .map(folder -> new File(folder.strip()))
                .toList();
    }

    /**
     * Returns the properties that it reads from this content, or nothing if its parser cannot be had.
     *
     * @throws IllegalArgumentException naming the cause, if it cannot read them
     */
    Optional<Map<String, Object>> parse(byte[] content) {
        ClassLoader classes = loader.get().orElse(null);
        try {
            if (content.length > 0 && content[0] == '<') {
                new Properties().loadFromXML(new ByteArrayInputStream(content));
                return Optional.empty();
            }
            return classes == null ? Optional.empty() : Optional.of(parse(content, classes));
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof OutOfMemoryError shortage) {
                throw shortage;
            }
            throw unreadable(Objects.requireNonNullElse(e.getCause(), e));
        } catch (IOException | RuntimeException e) {
            throw unreadable(e);
        } catch (ReflectiveOperationException otherVersion) {
            return Optional.empty();
        }
    }

    private Map<String, Object> parse(byte[] content, ClassLoader classes) throws ReflectiveOperationException {
        Class<?> parser = classes.loadClass(PARSER);
        Class<?> callback = classes.loadClass(PARSER + "$SubstitutionCallback");
        Object variables = Proxy.newProxyInstance(
                classes, new Class<?>[] {callback}, (proxy, getValue, arguments) -> variable((String) arguments[2]));
        Map<?, ?> parsed = (Map<?, ?>) parser.getConstructor(callback).newInstance(variables);
        parser.getMethod("load", Reader.class)
                .invoke(parsed, new InputStreamReader(new ByteArrayInputStream(content), charset()));
        Map<String, Object> properties = new HashMap<>();
        for (Object key : parsed.keySet()) {
            properties.put(key.toString(), Objects.requireNonNull(parsed.get(key), key + " has no value of its type"));
        }
        return properties;
    }

    private @Nullable String variable(String name) {
        return name.startsWith("env:") ? System.getenv(name.substring("env:".length())) : frameworkProperty.apply(name);
    }

    private Optional<String> setting(String name) {
        return Optional.ofNullable(frameworkProperty.apply(PREFIX + name));
    }

    private static IllegalArgumentException unreadable(Throwable failure) {
        String cause = failure.getClass() == IllegalArgumentException.class ? failure.getMessage() : failure.toString();
        String advice =
                String.valueOf(cause).matches("(?is).*unicode.*") ? "; write / or \\\\\\\\ for a backslash" : "";
        return new IllegalArgumentException(cause + advice, failure);
    }
}
