package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PoolStatus.ACTIVE;
import static dev.bobbin.itests.harness.Container.await;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.InFramework;
import dev.bobbin.itests.harness.TestBundle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.osgi.framework.FrameworkUtil;
import org.osgi.service.cm.ConfigurationPlugin;

/** Settings as people write them, through the real File Install and Configuration Admin. */
class ConfigFileIT extends Scene {
    private static final String FILE = "dev.bobbin.pool-orders.cfg";
    private static final String CLEAN = "core=3\nkeepAlive=5s\ncoreTimeout=true\n";
    private static final String MARK = "\uFEFF";

    private long saves;

    @TestFactory
    Stream<DynamicTest> theseMeanTheSameAsACleanFile() throws IOException {
        Map<String, String> files = new TreeMap<>(Map.of(
                "crlf",
                CLEAN.replace("\n", "\r\n"),
                "mark-before-key",
                MARK + CLEAN,
                "mark-before-comment",
                MARK + "# The orders pool\n" + CLEAN,
                "mark-before-blank-line",
                MARK + "\r\n" + CLEAN,
                "spaces",
                " core = 3  \nkeepAlive=5 s\t\ncoreTimeout=true \n",
                "comments",
                "core=3 # one for each disk\nkeepAlive=5s\t# short\ncoreTimeout=true",
                "letter-case",
                "CORE=3\nKEEP-ALIVE=5S\ncore_timeout=True\n",
                "typed",
                "core=I\"3\"\nkeepAlive=\"5s\"\ncoreTimeout=B\"true\"\n",
                "environment",
                CLEAN.replace("3", "${env:BOBBIN_TEST_CORE}")));
        for (Map.Entry<String, String> file : files.entrySet()) {
            save("dev.bobbin.pool-" + file.getKey() + ".cfg", file.getValue());
        }
        return files.keySet().stream().map(name -> dynamicTest(name, () -> assertClean(name)));
    }

    @TestFactory
    Stream<DynamicTest> theseAreRefusedWhileThePoolCarriesOn() throws IOException {
        save(FILE, CLEAN);
        ThreadPool pool = osgi.pool("orders");
        return Stream.of(
                refused(pool, "keepAlvie=5s", "keepAlvie=5s", "keepAlive"),
                refused(pool, "queue=prioirty", "queue=prioirty", "priority"),
                refused(pool, "core=abc", "core=abc", "number"),
                refused(pool, "core=8\nmax=4", "core=8", "max=4"),
                refused(pool, "keepAlive=30", "keepAlive=30", "unit"),
                refused(pool, "core=", "core", "empty"),
                refused(pool, "", "no pool key"),
                refused(pool, "max=${env:BOBBIN_TEST_UNSET}", "max", "empty"),
                refused(pool, "core=2000000000", "core=2000000000"),
                refused(pool, "queue=array\nqueue.capacity=1000000000", "queue.capacity=1000000000"));
    }

    @Test
    void aPoolCanBeNamedInChinese() throws Exception {
        save(FILE, "name=订单\n" + CLEAN);

        assertClean("订单");
        assertThat(workerOf(osgi.pool("订单")).getName()).isEqualTo("订单-1");
    }

    @Test
    void aFileWithATildeInItsNameIsMadeChangedAndDeletedLikeAnyOther() throws Exception {
        save("dev.bobbin.pool~orders.cfg", CLEAN);
        save("dev.bobbin.pool~late-orders.cfg", CLEAN);
        assertClean("orders");
        assertClean("late-orders");

        save("dev.bobbin.pool~orders.cfg", "core=5");
        await().until(() -> osgi.pool("orders").config().core() == 5);

        Files.delete(osgi.deploy().resolve("dev.bobbin.pool~orders.cfg"));
        await().until(() -> osgi.published("orders").isEmpty());
    }

    @Test
    void typedValuesFromConfigAdminMeanTheSameAsText() throws Exception {
        osgi.configuration("orders")
                .update(FrameworkUtil.asDictionary(Map.of("core", 3L, "keepAlive", "5s", "coreTimeout", true)));

        assertClean("orders");
    }

    @Test
    @InFramework(
            bundles = {
                "org.glassfish.jakarta.json",
                "org.osgi.util.converter",
                "org.apache.felix.cm.json",
                "org.apache.felix.configurator"
            })
    void typedValuesFromTheConfiguratorMeanTheSameAsText() throws Exception {
        osgi.install(TestBundle.named("com.settings")
                .header("Require-Capability", "osgi.extender;filter:=\"(osgi.extender=osgi.configurator)\"")
                .file("OSGI-INF/configurator/pools.json", """
                        {"dev.bobbin.pool~orders": {"core": 3, "max": 3.0, "keepAlive": "5s", "coreTimeout": true}}
                        """));

        assertClean("orders");
    }

    @Test
    void configurationPluginsHaveTheirSay() throws Exception {
        osgi.context().registerService(ConfigurationPlugin.class, (target, settings) -> settings.put("core", 3), null);

        osgi.configure("orders", "core=$[secret:core]", "keepAlive=5s", "coreTimeout=true");

        assertClean("orders");
    }

    private DynamicTest refused(ThreadPool pool, String text, String... inMessage) {
        return dynamicTest("[" + text + "]", () -> {
            String before = osgi.info("orders").refusedEdit();
            save(FILE, text);

            await().until(() -> !osgi.info("orders").refusedEdit().equals(before));
            assertThat(osgi.info("orders").refusedEdit()).contains(inMessage);
            assertStatus("orders", ACTIVE);
            assertClean("orders");
            assertThat(result(pool.submit(() -> 42))).isEqualTo(42);
        });
    }

    private void assertClean(String name) {
        assertThat(osgi.pool(name).config())
                .isEqualTo(PoolConfig.parse(Map.of("name", name, "core", 3, "keepAlive", "5s", "coreTimeout", true)));
    }

    /** File Install goes by a file's time and length, and must not see one half written. */
    private void save(String name, String text) throws IOException {
        Path draft = Files.writeString(Files.createTempFile(osgi.deploy().getParent(), "draft", null), text);
        Files.setLastModifiedTime(draft, FileTime.fromMillis(++saves * 1000));
        Files.move(draft, osgi.deploy().resolve(name), ATOMIC_MOVE);
    }
}
