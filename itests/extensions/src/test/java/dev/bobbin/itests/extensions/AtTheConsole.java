package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.osgi.framework.ServiceReference;

/** The console in a real browser. The launcher's tests cover its generated password and its CSRF token. */
@InFramework(
        bundles = {
            "org.ops4j.pax.logging.pax-logging-api",
            "org.apache.felix.http.servlet-api",
            "org.apache.felix.http.jetty12",
            "org.apache.felix.inventory",
            "org.owasp.encoder",
            "org.apache.felix.webconsole",
            "dev.bobbin.console"
        },
        properties = {
            "org.apache.felix.http.host=127.0.0.1",
            "org.osgi.service.http.port=0",
            "org.ops4j.pax.logging.DefaultServiceLog.level=ERROR"
        })
abstract class AtTheConsole {
    static final String PASSWORD = UUID.randomUUID().toString();
    static final String REPLY = "#bobbin-reply";
    static final String PROBLEM = "#bobbin-problem";

    static Browser browser;

    Container felix;

    @BeforeAll
    static void startBrowser() throws IOException {
        browser = new Browser();
        System.setProperty("felix.webconsole.password", PASSWORD);
    }

    @AfterAll
    static void stopBrowser() {
        System.clearProperty("felix.webconsole.password");
        if (browser != null) {
            browser.close();
            browser = null;
        }
    }

    @BeforeEach
    void enter(Container started) {
        felix = started;
        browser.resize(1440, 1000);
    }

    @AfterEach
    void leaveThePage() {
        browser.open("about:blank");
    }

    static String field(String key) {
        return "[data-key='" + key + "']";
    }

    static String textIn(String key) {
        return browser.find(field(key)).getDomProperty("value");
    }

    PoolAdmin admin() {
        return felix.service(PoolAdmin.class);
    }

    /** Writes a pool's whole file at once, and waits until the runtime has dealt with it. */
    Path deploy(String name, String text) throws IOException {
        Object before = admin().stored();
        Path draft = Files.writeString(felix.deploy().resolve("draft"), text);
        Path file = Files.move(
                draft, felix.deploy().resolve("dev.bobbin.pool-" + name + ".cfg"), StandardCopyOption.ATOMIC_MOVE);
        await().until(() -> !admin().stored().equals(before));
        felix.awaitApplied();
        return file;
    }

    String address() throws Exception {
        ServiceReference<?> jetty = felix.context().getAllServiceReferences(null, "(osgi.http.endpoint=*)")[0];
        return ((String[]) jetty.getProperty("osgi.http.endpoint"))[0] + "system/console/bobbin";
    }

    String addressWith(String password) throws Exception {
        return address().replace("//", "//admin:" + password + "@");
    }

    void openConsole(String fragment) {
        // The Web Console registers itself anew once it has heard from Configuration Admin.
        await().until(() -> {
            browser.open("about:blank");
            browser.open(addressWith(PASSWORD) + fragment);
            return !browser.findAll("#bobbin-view > *").isEmpty();
        });
    }
}
