package dev.bobbin.karaf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Reader;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Principal;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.security.auth.Subject;

/**
 * A Karaf's own JMX guard, given the ACL files in its {@code etc/}. It runs here, since Karaf installs it only along with
 * a connector that listens on a port.
 */
final class JmxGuard implements AutoCloseable {
    private static final String JARS =
            "(org.apache.karaf.(management.server|jaas.boot)|org.apache.felix.configadmin|pax-logging-api|osgi.core)-.*jar";

    private final Map<String, Properties> rules = new HashMap<>();
    private final URLClassLoader loader;
    private final Object guard;

    JmxGuard(Path home) throws Exception {
        // Karaf rewrites a feature's file in place soon after it is installed, so it can be empty for a moment.
        Karaf.eventually(() -> {
            readRules(home.resolve("etc"));
            assertThat(rules.get("jmx.acl.dev.bobbin")).containsKey("stack");
        });
        List<URL> jars = new ArrayList<>();
        try (Stream<Path> files =
                Files.find(home, Integer.MAX_VALUE, (file, unused) -> !file.startsWith(home.resolve("data")))) {
            for (Path jar : files.filter(file -> file.getFileName().toString().matches(JARS))
                    .toList()) {
                jars.add(jar.toUri().toURL());
            }
        }
        loader = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        guard = loader.loadClass("org.apache.karaf.management.KarafMBeanServerGuard")
                .getConstructor()
                .newInstance();
        Class<?> admin = loader.loadClass("org.osgi.service.cm.ConfigurationAdmin");
        guard.getClass()
                .getMethod("setConfigAdmin", admin)
                .invoke(
                        guard,
                        proxy(
                                admin,
                                (proxy, method, arguments) -> method.getName().equals("listConfigurations")
                                        ? acls()
                                        : acl((String) arguments[0])));
    }

    boolean allows(String role, String bean, Method method) throws Exception {
        Subject subject = new Subject();
        subject.getPrincipals().add((Principal) loader.loadClass("org.apache.karaf.jaas.boot.principal.RolePrincipal")
                .getConstructor(String.class)
                .newInstance(role));
        String[] signature =
                Stream.of(method.getParameterTypes()).map(Class::getName).toArray(String[]::new);
        Method canInvoke = guard.getClass()
                .getMethod("canInvoke", MBeanServer.class, ObjectName.class, String.class, String[].class);
        return Subject.doAs(subject, (PrivilegedExceptionAction<Boolean>)
                () -> (Boolean) canInvoke.invoke(guard, null, new ObjectName(bean), method.getName(), signature));
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }

    private void readRules(Path etc) throws IOException {
        for (String name : etc.toFile().list((folder, file) -> file.matches("jmx.acl.*cfg"))) {
            Properties acl = new Properties();
            try (Reader file = Files.newBufferedReader(etc.resolve(name))) {
                acl.load(file);
            }
            rules.put(name.substring(0, name.length() - ".cfg".length()), acl);
        }
    }

    private Object[] acls() throws Exception {
        List<Object> acls = new ArrayList<>();
        for (String pid : rules.keySet()) {
            acls.add(acl(pid));
        }
        return acls.toArray((Object[]) Array.newInstance(configurationType(), 0));
    }

    private Object acl(String pid) throws Exception {
        return proxy(
                configurationType(),
                (proxy, method, arguments) -> method.getName().equals("getPid") ? pid : rules.get(pid));
    }

    private Class<?> configurationType() throws ClassNotFoundException {
        return loader.loadClass("org.osgi.service.cm.Configuration");
    }

    private Object proxy(Class<?> type, InvocationHandler handler) {
        return Proxy.newProxyInstance(loader, new Class<?>[] {type}, handler);
    }
}
