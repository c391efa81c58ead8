package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** What the console shows, and whether it can be trusted to be current. */
class ConsoleIT extends AtTheConsole {
    private static final String MARKUP_NAME = "<img src=x onerror=alert(1)> \"&amp;' ${appRoot} 订单";
    private static final String MARKUP_MESSAGE = "</td><script>alert(2)</script><i>no stock</i>";

    @Test
    void showsEveryPoolAndWhatOneIsDoingWithUsersMarkupAsText() throws Exception {
        felix.configure("odd", "name=" + MARKUP_NAME, "core=1", "queue.capacity=1", "stuckAfter=10ms");
        felix.configure("reports", "queue=<u>absent</u>");
        ThreadPool pool = felix.pool(MARKUP_NAME);
        pool.submit(() -> Objects.requireNonNull(null, MARKUP_MESSAGE));
        await().until(() -> pool.stats().failedCount() == 1);
        try (Blocker unused = Blocker.runningOn(pool)) {
            pool.execute(() -> {});
            openConsole("");
            browser.awaitText(".overview", MARKUP_NAME, "ACTIVE", "reports", "WAITING", "<u>absent</u>");
            browser.awaitText(".overview .notices", "SATURATED", "threads are held by", "STUCK", "Blocker");
            assertThat(browser.findAll("#bobbin :is(img, u)")).isEmpty();
            browser.photograph("console-overview");

            browser.press(".overview", "onerror");
            browser.awaitText(".detail h2", MARKUP_NAME);
            browser.awaitText(".detail .columns", MARKUP_MESSAGE, "dev.bobbin.queue.linked");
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
        browser.replaceText(field("queue"), "arary");
        browser.replaceText(field("queue.capacity"), "50");
        try (Blocker unused = Blocker.runningOn(pool)) {
            pool.execute(() -> {});
            pool.execute(() -> {});
            browser.awaitText(".plots", "waiting 2", "busy 1", "Tasks per second", "Mean latency");
            assertThat(browser.findAll(".plot .swap")).isEmpty();

            // The page has refreshed since the fields were edited.
            browser.press(".actions", "Apply");
            browser.awaitText(REPLY + " .bad", "arary", "array");
            assertThat(pool.config().queueCapacity()).isEqualTo(4096);

            browser.replaceText(field("queue"), "array");
            browser.press(".actions", "Apply");
            await().untilAsserted(
                            () -> assertThat(browser.findAll(".plot .swap")).hasSize(4));
        }
        assertThat(pool.config())
                .extracting(PoolConfig::queue, PoolConfig::queueCapacity)
                .containsExactly("array", 50);
    }

    @Test
    void onAPhoneTheStatusAndTheReplyAreInSight() throws Exception {
        felix.configure("orders", "core=1");
        ThreadPool pool = felix.pool("orders");
        try (Blocker unused = Blocker.runningOn(pool)) {
            pool.execute(() -> {});
            browser.resize(420, 700);
            openConsole("");
            browser.awaitText(".pool", "BUSY", "threads are held by org.apache.felix.framework (1)");
            assertThat(browser.isInSight("#navmenu .logoutButton")).isTrue();
            assertThat(browser.isInSight(".pool .badge")).isTrue();
            assertThat(browser.find("#bobbin").getSize().width).isBetween(400, 420);
            assertThat(browser.scrollsSideways()).isFalse();

            browser.press(".overview", "orders");
            browser.replaceText(field("core"), "2" + Keys.ENTER);

            browser.awaitText(REPLY, "core 1 -> 2");
            assertThat(browser.isInSight(REPLY)).isTrue();
            assertThat(browser.isInSight("header .badge")).isTrue();
            assertThat(browser.scrollsSideways()).isFalse();
            browser.photograph("console-phone");
        }
    }

    @Test
    void aPageSaysHowOldItIsWhileItsServerHangsAndWhatToDoAfterARestart() throws Exception {
        felix.configure("orders", "core=1");
        try (Freezer freezer = new Freezer(felix)) {
            openConsole("#pool=orders");
            browser.awaitText("header", "ACTIVE", "live");

            freezer.freeze("stored");
            browser.awaitText("header", " s old", "Not updating", "not answering");
            freezer.thaw();
            browser.awaitText("#bobbin-age", "live");
        }

        felix.bundle("dev.bobbin.console").stop();
        felix.bundle("dev.bobbin.console").start();
        browser.awaitText(PROBLEM, "restarted", "Reload the page");
        browser.press(PROBLEM, "Reload");
        browser.awaitText("header", "ACTIVE", "live");
    }

    @Test
    void itTakesThePasswordToGetInAndLoggingOutEndsThat() throws Exception {
        felix.configure("orders", "core=1");
        // Wrong first, as a browser that has the right password tries that one too.
        await().until(() -> {
            browser.open(addressWith("wrong"));
            return browser.status() == 401;
        });
        assertThat(browser.findAll("#bobbin")).isEmpty();

        openConsole("");
        browser.open(address());
        browser.awaitText(".overview", "orders");
        browser.inAnotherWindow(() -> browser.press("#navmenu", "Log out"));

        browser.awaitText(PROBLEM, "log in");
        browser.open(address());
        assertThat(browser.findAll("#bobbin")).isEmpty();

        openConsole("");
        browser.awaitText(".overview", "orders");
    }
}
