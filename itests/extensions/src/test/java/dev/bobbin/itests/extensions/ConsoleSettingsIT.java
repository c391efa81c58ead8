package dev.bobbin.itests.extensions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.ThreadPool;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Making, changing and deleting pools in the console. */
class ConsoleSettingsIT extends AtTheConsole {
    @Test
    void aPoolIsCreatedRenamedAndDeleted() throws Exception {
        openConsole("");
        browser.press(".overview", "New pool");
        browser.replaceText(field("policy"), "block");
        // This field comes with the policy that reads it.
        browser.replaceText(field("policy.timeout"), "2s" + Keys.ENTER);
        browser.awaitText(REPLY, "name");
        browser.replaceText(field("name"), "<b>a&b</b>" + Keys.ENTER);
        browser.awaitText(".detail header", "<b>a&b</b>", "ACTIVE");
        browser.awaitText(REPLY, "<b>a&b</b> created");
        assertThat(felix.info("<b>a&b</b>").settings()).containsEntry("policy.timeout", "2s");
        assertThat(browser.findAll("[role=group][aria-label=Other]"))
                .as("keys that the form cannot explain")
                .isEmpty();

        browser.replaceText(field("name"), "orders" + Keys.ENTER);
        browser.awaitText(".detail header", "orders", "ACTIVE", "live");

        browser.press(".origin", "Delete pool");
        browser.press("dialog", "Delete");
        browser.awaitText(".overview", "No pool is configured");
        browser.awaitText(REPLY, "orders deleted");
        assertThat(admin().pools()).isEmpty();
    }

    @Test
    void aSaveOverAnotherPagesSaveIsHeldBackUntilTheUserSaysSo() throws Exception {
        felix.configure("orders", "core=1", "max=20");
        ThreadPool pool = felix.pool("orders");
        openConsole("#pool=orders");
        browser.replaceText(field("max"), "10");
        browser.inAnotherWindow(() -> {
            browser.replaceText(field("max"), "32" + Keys.ENTER);
            browser.awaitText(REPLY, "max 20 -> 32");
        });

        browser.find(field("max")).sendKeys(Keys.ENTER);
        browser.awaitText(".conflict:focus", "max 20 → 32", "not saved");
        assertThat(pool.config().max()).isEqualTo(32);

        browser.type(Keys.TAB, Keys.ENTER);
        browser.awaitText(REPLY, "max 32 -> 10");
        assertThat(pool.config().max()).isEqualTo(10);
    }

    @Test
    void ofTwoFilesThatClaimOneNameTheInvalidOneIsOpenedAndRepaired() throws Exception {
        Path original = deploy("orders", "core=1\n");
        Path copy = deploy("copy", "name=orders\ncore=3\n");
        openConsole("");

        browser.press(".pool:has(.badge.bad)", "orders");
        browser.awaitText(".detail", "INVALID", "dev.bobbin.pool-copy.cfg");
        assertThat(textIn("core")).isEqualTo("3");
        browser.replaceText(field("name"), "reports" + Keys.ENTER);

        browser.awaitText(".detail header", "reports", "ACTIVE");
        assertThat(admin().pools()).map(PoolInfo::name).containsExactly("orders", "reports");
        assertThat(original).hasContent("core=1\n");
        assertThat(copy).hasContent("name=reports\ncore=3\n");
    }

    @Test
    void aRefusedFileIsShownBesideWhatIsInForceAndRepaired() throws Exception {
        deploy("orders", "core=1\n");
        Path file = deploy("orders", "CORE=3\nqueue=aray\nkepAlive=5s\n");
        openConsole("#pool=orders");

        assertThat(textIn("queue")).isEqualTo("aray");
        assertThat(textIn("core")).isEqualTo("3");
        browser.awaitText("[data-id=queue] .differs", "linked");
        browser.awaitText("[data-id=core] .differs", "1");
        browser.replaceText(field("queue"), "linked");
        browser.replaceText("[aria-label=Other] input", Keys.ENTER.toString());

        browser.awaitText(REPLY + " .good", "core 1 -> 3");
        assertThat(file).hasContent("CORE=3\nqueue=linked\n");
    }

    @Test
    void aTypedMaxIsKeptThoughItIsTheOneInForce() throws Exception {
        felix.configure("orders", "core=4");
        openConsole("#pool=orders");

        browser.replaceText(field("max"), "4");
        browser.replaceText(field("core"), "2" + Keys.ENTER);

        browser.awaitText(REPLY, "core 4 -> 2");
        assertThat(felix.pool("orders").config())
                .extracting(PoolConfig::core, PoolConfig::max)
                .containsExactly(2, 4);
    }

    @Test
    void aSaveLosesNeitherTypedTextNorTheFocusNorItsReply() throws Exception {
        felix.configure("orders", "core=1");
        try (Freezer freezer = new Freezer(felix)) {
            openConsole("#pool=orders");
            freezer.freeze("updateStored");
            browser.replaceText(field("core"), "2" + Keys.ENTER);
            browser.awaitText(".actions", "Saving");
            browser.type(Keys.TAB, "8");
            freezer.thaw();
        }
        browser.awaitText(".actions", "Edited: max");
        assertThat(browser.focused()).isEqualTo(browser.find(field("max")));
        assertThat(textIn("max")).isEqualTo("8");

        browser.doubleClick(
                browser.control(".actions", "Apply"), () -> browser.awaitText(".actions", "An empty field"));

        browser.awaitText(REPLY, "max 2 -> 8");
        assertThat(browser.focused().getText()).isEqualTo("Apply");
        assertThat(admin().stored().get(0).settings()).isEqualTo(Map.of("core", "2", "max", "8"));
    }
}
