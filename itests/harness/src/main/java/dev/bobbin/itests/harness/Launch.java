package dev.bobbin.itests.harness;

import static org.ops4j.pax.exam.CoreOptions.bundle;
import static org.ops4j.pax.exam.CoreOptions.frameworkProperty;
import static org.ops4j.pax.exam.CoreOptions.systemPackage;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.ops4j.pax.exam.ExamSystem;
import org.ops4j.pax.exam.Option;
import org.ops4j.pax.exam.nat.internal.NativeTestContainer;
import org.ops4j.pax.exam.spi.PaxExamRuntime;
import org.osgi.framework.Constants;
import org.osgi.framework.launch.FrameworkFactory;

/** A framework that Pax Exam has started in this JVM. Its forked container would listen on every interface. */
record Launch(ExamSystem system, NativeTestContainer container, Path deploy) {
    private static final List<String> CORE = List.of(
            "org.osgi.util.function",
            "org.osgi.util.promise",
            "org.osgi.service.component",
            "org.apache.felix.configadmin",
            "org.apache.felix.metatype",
            "org.apache.felix.scr",
            "org.apache.felix.fileinstall",
            "dev.bobbin.executor",
            "dev.bobbin.queue.array",
            "dev.bobbin.queue.linked",
            "dev.bobbin.queue.priority",
            "dev.bobbin.queue.synchronous",
            "dev.bobbin.queue.fair",
            "dev.bobbin.queue.stealing",
            "dev.bobbin.policies",
            "dev.bobbin.factories",
            "dev.bobbin.runtime",
            "dev.bobbin.admin");

    private static final Map<String, String> ON_CLASS_PATH = findBundles();

    static Launch start(InFramework setup) {
        try {
            System.setProperty("pax.exam.osgi.unresolved.fail", "true");
            Path deploy = Files.createTempDirectory("bobbin-deploy");
            ExamSystem system = PaxExamRuntime.createServerSystem(options(setup, deploy));
            NativeTestContainer container = (NativeTestContainer) PaxExamRuntime.createContainer(system);
            container.start();
            return new Launch(system, container, deploy);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String locationOf(String symbolicName) {
        String location = ON_CLASS_PATH.get(symbolicName);
        if (location == null) {
            throw new IllegalArgumentException("No jar on the class path is the bundle " + symbolicName);
        }
        return location;
    }

    void stop() throws IOException {
        container.stop();
        system.clear();
        try (Stream<Path> files = Files.walk(deploy)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    private static Option[] options(InFramework setup, Path deploy) {
        List<String> bundles = new ArrayList<>();
        List<String> packages = new ArrayList<>(List.of(setup.packages()));
        packages.add("org.osgi.service.cm;version=1.6.1");
        // Equinox has a Log Service built in.
        if (isFelix()) {
            bundles.add("org.apache.felix.log");
            packages.add("org.osgi.service.log;version=1.5.0");
        }
        if (setup.realApi()) {
            bundles.add("dev.bobbin.api");
        } else {
            packages.addAll(List.of("dev.bobbin.api;version=1.0.0", "dev.bobbin.spi;version=1.0.0"));
        }
        bundles.addAll(CORE);
        bundles.addAll(List.of(setup.bundles()));

        List<String> properties = new ArrayList<>(List.of(
                "felix.bootdelegation.implicit=false",
                "felix.fileinstall.dir=" + deploy,
                "felix.fileinstall.poll=50",
                "felix.fileinstall.noInitialDelay=true",
                "felix.fileinstall.configEncoding=UTF-8",
                "felix.fileinstall.enableConfigSave=false",
                "felix.fileinstall.log.level=1",
                "org.osgi.service.log.admin.loglevel=INFO"));
        properties.addAll(List.of(setup.properties()));

        List<Option> options = new ArrayList<>();
        bundles.forEach(name -> options.add(bundle(locationOf(name))));
        packages.forEach(name -> options.add(systemPackage(name)));
        for (String property : properties) {
            String[] keyAndValue = property.split("=", 2);
            options.add(frameworkProperty(keyAndValue[0]).value(keyAndValue[1]));
        }
        return options.toArray(Option[]::new);
    }

    private static boolean isFelix() {
        FrameworkFactory factory =
                ServiceLoader.load(FrameworkFactory.class).findFirst().orElseThrow();
        return factory.getClass().getName().startsWith("org.apache.felix.");
    }

    private static Map<String, String> findBundles() {
        Map<String, String> locations = new HashMap<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            File file = new File(entry);
            if (!file.isFile()) {
                continue;
            }
            try (JarFile jar = new JarFile(file, false)) {
                Manifest manifest = jar.getManifest();
                String name =
                        manifest == null ? null : manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME);
                if (name != null) {
                    locations.putIfAbsent(
                            name.replaceFirst(";.*", "").strip(), file.toURI().toString());
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return locations;
    }
}
