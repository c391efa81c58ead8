package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.io.IOException;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.osgi.framework.ServiceReference;

/** The console in a real browser. The launcher's tests cover its password and its CSRF token. */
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
class ConsoleIT {
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final String MARKUP_NAME = "<img src=x onerror=alert(1)> \"&amp;' ${appRoot} 订单";
    private static final String MARKUP_MESSAGE = "</td><script>alert(2)</script><i>no stock</i>";

    private static Browser browser;

    private final Container felix;

    ConsoleIT(Container felix) {
        this.felix = felix;
    }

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
        }
    }

    @AfterEach
    void leaveThePage() {
        browser.open("about:blank");
    }

    @Test
    void showsEveryPoolAndWhatOneIsDoingWithUsersMarkupAsText() throws Exception {
        felix.configure("odd", "name=" + MARKUP_NAME, "core=1", "stuckAfter=10ms");
        felix.configure("reports", "queue=<u>absent</u>");
        ThreadPool pool = felix.pool(MARKUP_NAME);
        pool.submit(() -> Objects.requireNonNull(null, MARKUP_MESSAGE));
        try (Blocker unused = Blocker.runningOn(pool)) {
            openConsole("");
            browser.awaitText(".overview", MARKUP_NAME, "ACTIVE", "STUCK", "reports", "WAITING", "<u>absent</u>");
            assertThat(browser.findAll("#bobbin :is(img, u)")).isEmpty();
            browser.photograph("console-overview");

            browser.find(".overview a").click();
            browser.awaitText(".detail h2", MARKUP_NAME);
            browser.find(".detail summary").click();
            browser.awaitText(".detail .columns", MARKUP_MESSAGE, "Blocker.run(", "dev.bobbin.queue.linked");
            assertThat(browser.findAll("#bobbin :is(img, script, i)")).isEmpty();
            browser.photograph("console-pool");
        }
        assertThat(browser.requests())
                .isNotEmpty()
                .allMatch(address -> address.matches("http://([^/]*@)?127\\.0\\.0\\.1:.*"));
    }

    @Test
    void theFormSwapsAQueueAndThePlotsFollowAndMarkIt() throws Exception {
        felix.configure("orders", "core=1");
        ThreadPool pool = felix.pool("orders");
        openConsole("#pool=orders");
        browser.replaceText("[data-key=queue]", "arary");
        browser.replaceText("[data-key='queue.capacity']", "50");
        try (Blocker unused = Blocker.runningOn(pool)) {
            pool.execute(() -> {});
            pool.execute(() -> {});
            browser.awaitText(".plots", "waiting 2", "busy 1", "Tasks per second", "Mean latency");
            assertThat(browser.findAll(".plot .swap")).isEmpty();

            // The page has refreshed since the fields were edited.
            browser.find("#bobbin button").click();
            browser.awaitText(".result .bad", "arary", "array");
            assertThat(pool.config().queueCapacity()).isEqualTo(4096);

            browser.replaceText("[data-key=queue]", "array");
            browser.find("#bobbin button").click();
            await().untilAsserted(
                            () -> assertThat(browser.findAll(".plot .swap")).hasSize(4));
        }
        assertThat(pool.config())
                .extracting(PoolConfig::queue, PoolConfig::queueCapacity)
                .containsExactly("array", 50);
        browser.awaitText(".plots", "waiting 0");
    }

    @Test
    void aPoolThatCannotStartIsMendedAndAPageThatLosesItsServerSaysSo() throws Exception {
        felix.configure("orders", "core=many");
        openConsole("#pool=orders");
        browser.awaitText(".notices", "INVALID", "many");

        browser.replaceText("[data-key=core]", "2");
        browser.find("#bobbin button").click();
        browser.awaitText(".detail header", "ACTIVE");

        felix.bundle("dev.bobbin.console").stop();
        browser.awaitText("#bobbin-problem", "Not updating");
    }

    private void openConsole(String fragment) throws Exception {
        ServiceReference<?> jetty = felix.context().getAllServiceReferences(null, "(osgi.http.endpoint=*)")[0];
        String root = ((String[]) jetty.getProperty("osgi.http.endpoint"))[0];
        // The Web Console registers itself anew once it has heard from Configuration Admin.
        await().until(() -> {
            browser.open("about:blank");
            browser.open(root.replace("//", "//admin:" + PASSWORD + "@") + "system/console/bobbin" + fragment);
            return !browser.findAll("#bobbin-view > *").isEmpty();
        });
    }
}
