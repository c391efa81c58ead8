package dev.bobbin.launcher.inside;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PolicyProvider;
import dev.bobbin.spi.QueueProvider;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.osgi.framework.Constants;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * What would run if a bundle were started, read from its jar.
 *
 * @param activatorProvides whether it has an activator, and parts that no component publishes
 */
record BundleJar(Path file, Manifest manifest, List<Component> components, boolean activatorProvides) {
    static final List<String> PROVIDERS = Stream.of(
                    QueueProvider.class, PolicyProvider.class, ThreadFactoryProvider.class, ContextProvider.class)
            .map(Class::getName)
            .toList();

    private static final String SERVICE_COMPONENT = "Service-Component";

    /** A Declarative Services descriptor, with the services that it provides and those that it cannot do without. */
    record Component(Path jar, String entry, List<String> provides, List<String> needs) {
        boolean providesAny(Collection<String> services) {
            return !Collections.disjoint(provides, services);
        }
    }

    static BundleJar read(Path file) throws IOException {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            Manifest manifest = jar.getManifest();
            Attributes headers = manifest.getMainAttributes();
            Pattern descriptors = descriptors(Objects.toString(headers.getValue(SERVICE_COMPONENT), ""));
            List<Component> components = new ArrayList<>();
            for (JarEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && descriptors.matcher(entry.getName()).matches()) {
                    try (InputStream xml = jar.getInputStream(entry)) {
                        components.add(component(file, entry.getName(), xml));
                    } catch (SAXException malformed) {
                        // Declarative Services passes over it too.
                    }
                }
            }
            boolean activatorProvides = headers.getValue(Constants.BUNDLE_ACTIVATOR) != null
                    && components.stream().noneMatch(component -> component.providesAny(PROVIDERS))
                    && namesAProvider(jar);
            return new BundleJar(file, manifest, components, activatorProvides);
        }
    }

    /** Writes a copy that runs these of its components, and its activator only if the parts come from there. */
    void copyWithOnly(List<Component> kept, Path copy) throws IOException {
        Manifest trimmed = new Manifest(manifest);
        Attributes headers = trimmed.getMainAttributes();
        headers.remove(new Attributes.Name(SERVICE_COMPONENT));
        if (!kept.isEmpty()) {
            headers.putValue(
                    SERVICE_COMPONENT, kept.stream().map(Component::entry).collect(joining(",")));
        }
        if (!activatorProvides) {
            headers.remove(new Attributes.Name(Constants.BUNDLE_ACTIVATOR));
        }
        headers.putIfAbsent(Attributes.Name.MANIFEST_VERSION, "1.0");
        try (OutputStream out = Files.newOutputStream(copy)) {
            Files.copy(file, out);
        }
        try (FileSystem zip = FileSystems.newFileSystem(copy);
                OutputStream out = Files.newOutputStream(zip.getPath(JarFile.MANIFEST_NAME))) {
            trimmed.write(out);
        }
    }

    /** The header lists paths, which may have wildcards. */
    private static Pattern descriptors(String header) {
        return Pattern.compile(Stream.of(header.split(",", -1))
                .map(path -> Pattern.quote(path.strip().replaceAll("^\"?/?|\"$", "")))
                .map(path -> path.replace("*", "\\E[^/]*\\Q"))
                .collect(joining("|")));
    }

    private static Component component(Path jar, String entry, InputStream xml) throws IOException, SAXException {
        Document document = parser().parse(xml);
        return new Component(
                jar,
                entry,
                interfaces(elements(document, "provide")),
                interfaces(elements(document, "reference")
                        .filter(reference ->
                                !reference.getAttribute("cardinality").startsWith("0"))));
    }

    private static DocumentBuilder parser() {
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setAttribute(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Stream<Element> elements(Document document, String name) {
        NodeList nodes = document.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength()).mapToObj(i -> (Element) nodes.item(i));
    }

    private static List<String> interfaces(Stream<Element> elements) {
        return elements.map(element -> element.getAttribute("interface")).toList();
    }

    /** A class file holds the name of each interface that it implements or uses. */
    private static boolean namesAProvider(JarFile jar) throws IOException {
        for (JarEntry entry : Collections.list(jar.entries())) {
            if (entry.getName().endsWith(".class")) {
                try (InputStream code = jar.getInputStream(entry)) {
                    String text = new String(code.readAllBytes(), ISO_8859_1);
                    if (PROVIDERS.stream().anyMatch(name -> text.contains(name.replace('.', '/')))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
