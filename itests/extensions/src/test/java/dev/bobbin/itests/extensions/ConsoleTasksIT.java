package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolView;
import dev.bobbin.api.ThreadPool;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Acting on owners and tasks in the console. */
class ConsoleTasksIT extends AtTheConsole {
    private static final String HOG = "<i>Big Tenant</i>";
    private static final String OWNERS = "[data-id='Largest owners']";
    private static final String TASKS = "[data-id='Running tasks']";

    @Test
    void aHogIsLimitedAndItsTasksCancelledAndInterrupted() throws Exception {
        felix.configure("orders", "core=3");
        ThreadPool pool = felix.pool("orders");
        PoolView hog = pool.withOwner(HOG);
        try (Blocker first = Blocker.runningOn(hog);
                Blocker second = Blocker.runningOn(hog);
                Blocker quiet = Blocker.runningOn(pool.withOwner("quiet"))) {
            Future<?> waiting = hog.submit(() -> {});
            Future<?> ofAnother = pool.withOwner("quiet").submit(() -> {});
            openConsole("#pool=orders");
            String largest = OWNERS + " tbody tr:first-child";
            browser.awaitText(largest, HOG + "\t2\t1");

            browser.press(largest, "Limit");
            browser.type("none at all", Keys.ENTER);
            browser.awaitText("dialog .bad", "none at all");
            browser.replaceText("dialog input", "1" + Keys.ENTER);
            browser.awaitText(largest, "2 of 1");
            assertThat(pool.config().ownerMaxThreads(HOG)).isEqualTo(1);

            browser.press(largest, "Cancel waiting");
            browser.press("dialog", "Cancel them");
            browser.awaitText(REPLY, "1", HOG);
            assertThat(waiting).isCancelled();
            assertThat(ofAnother).isNotDone();

            browser.press(largest, "Interrupt");
            browser.press("dialog", "Interrupt");
            browser.awaitText(REPLY, "2", HOG);
            await().until(() -> first.wasInterrupted() && second.wasInterrupted());
            assertThat(quiet.wasInterrupted()).isFalse();
            assertThat(browser.findAll("#bobbin i")).isEmpty();
        }
    }

    @Test
    void anOpenStackStaysWithItsTaskAsTheListChanges() throws Exception {
        felix.configure("orders", "core=3", "timing=all");
        ThreadPool pool = felix.pool("orders");
        try (Blocker oldest = Blocker.runningOn(pool.withOwner("first"));
                Blocker chosen = Blocker.runningOn(pool.withOwner("second"));
                Blocker youngest = Blocker.runningOn(pool.withOwner("third"))) {
            openConsole("#pool=orders");
            browser.find(TASKS + " tr:nth-child(2) button").sendKeys(Keys.ENTER);
            browser.awaitText("dialog", "of second", "Blocker.run(");

            oldest.close();
            browser.awaitText(TASKS + " tbody tr", "second");
            browser.awaitText("dialog", "of second");
            browser.press("dialog", "Interrupt");

            await().until(chosen::wasInterrupted);
            browser.awaitText(TASKS + " tbody tr", "third");
            assertThat(youngest.wasInterrupted()).isFalse();
            await().until(() -> browser.focused().equals(browser.find(TASKS)));
            await().untilAsserted(() -> assertThat(
                            browser.find(".figure:nth-child(4)").getText())
                    .matches("Run p99, last minute\\s+[\\d.]+ m?s\\s+p50 [\\d.]+ m?s\\s+max [\\d.]+ m?s"));
        }
    }
}
