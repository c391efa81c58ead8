package dev.bobbin.itests.queues;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Loads the project's classes afresh, with a loader for each package. As in a framework, a class of the JDK that one
 * bundle has looked up is then still unknown to the next, and looking it up needs memory.
 */
final class BundleLoader extends ClassLoader {
    private final Map<String, BundleLoader> family;
    private final String ownPackage;

    BundleLoader() {
        this(new HashMap<>(), "");
    }

    private BundleLoader(Map<String, BundleLoader> family, String ownPackage) {
        super(null);
        this.family = family;
        this.ownPackage = ownPackage;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        String inPackage = name.substring(0, name.lastIndexOf('.'));
        if (!inPackage.equals(ownPackage)) {
            return family.computeIfAbsent(inPackage, key -> new BundleLoader(family, key))
                    .loadClass(name);
        }
        try (InputStream file = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            if (file == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
