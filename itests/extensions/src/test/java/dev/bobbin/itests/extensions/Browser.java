package dev.bobbin.itests.extensions;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** The headless Chromium on the PATH. It can reach 127.0.0.1 and nothing else. */
final class Browser implements AutoCloseable {
    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    /** Skips the calling tests if there is no Chromium. */
    Browser() throws IOException {
        Optional<File> chromium = onPath("chromium");
        Optional<File> chromedriver = onPath("chromedriver");
        assumeTrue(chromium.isPresent() && chromedriver.isPresent(), "chromium and chromedriver are on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(chromium.orElseThrow())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            // Chromium's sandbox refuses to run as root.
            options.addArguments("--no-sandbox");
        }
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build();
        service.start();
        try {
            driver = new RemoteWebDriver(service.getUrl(), options, false);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    void open(String address) {
        driver.get(address);
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    WebElement find(String selector) {
        return await().alias(selector)
                .until(() -> findAll(selector), found -> !found.isEmpty())
                .get(0);
    }

    /** Waits until what the user can read in an element has all these words. */
    void awaitText(String selector, String... words) {
        String visibleText = "return document.querySelector(arguments[0])?.innerText";
        await().untilAsserted(() ->
                assertThat((String) driver.executeScript(visibleText, selector)).contains(words));
    }

    /** Presses the button or link that has this text, within an element. */
    void press(String selector, String label) {
        control(selector, label).click();
    }

    WebElement control(String selector, String label) {
        String search = "return [...document.querySelectorAll(arguments[0] + ' :is(button, a)')]"
                + ".find(control => control.innerText.includes(arguments[1]))";
        return (WebElement)
                await().alias(label).until(() -> driver.executeScript(search, selector, label), Objects::nonNull);
    }

    void doubleClick(WebElement element, Runnable betweenTheClicks) {
        new Actions(driver).click(element).perform();
        betweenTheClicks.run();
        new Actions(driver).click().perform();
    }

    /** Types into whatever has the focus. */
    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    /** Returns whether all of an element is in the window, with nothing over its middle. */
    boolean isInSight(String selector) {
        return (Boolean) driver.executeScript("""
                const box = arguments[0].getBoundingClientRect();
                return box.top >= 0 && box.left >= 0 && box.bottom <= innerHeight && box.right <= innerWidth
                    && arguments[0].contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
                """, find(selector));
    }

    boolean scrollsSideways() {
        return (Boolean) driver.executeScript(
                "return document.documentElement.scrollWidth > document.documentElement.clientWidth");
    }

    /** Sets the size of the window's inside. */
    void resize(int width, int height) {
        List<?> frame = (List<?>) driver.executeScript("return [outerWidth - innerWidth, outerHeight - innerHeight]");
        driver.manage()
                .window()
                .setSize(new Dimension(
                        width + ((Number) frame.get(0)).intValue(), height + ((Number) frame.get(1)).intValue()));
    }

    /** Opens the same address in a second window for these steps. */
    void inAnotherWindow(Runnable steps) {
        String first = driver.getWindowHandle();
        String address = driver.getCurrentUrl();
        driver.switchTo().newWindow(WindowType.WINDOW).get(address);
        try {
            steps.run();
        } finally {
            driver.close();
            driver.switchTo().window(first);
        }
    }

    void replaceText(String selector, String text) {
        find(selector).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
    }

    /** Returns the address of everything that the page has loaded or tried to. */
    List<String> requests() {
        List<?> addresses =
                (List<?>) driver.executeScript("return performance.getEntriesByType('resource').map(e => e.name)");
        return addresses.stream().map(String::valueOf).toList();
    }

    /** Returns the HTTP status that the page came with. */
    long status() {
        return (Long) driver.executeScript("return performance.getEntriesByType('navigation')[0].responseStatus");
    }

    /** Saves a picture of the page under {@code target/}, for people to look at. */
    void photograph(String name) throws IOException {
        Files.write(Path.of("target", name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }
}
