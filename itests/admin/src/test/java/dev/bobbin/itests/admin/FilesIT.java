package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolAdmin.Change;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.PoolStatus;
import dev.bobbin.itests.harness.InFramework;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A pool's file and its configuration stay in step, whatever goes wrong with either. */
class FilesIT extends AtTheShell {
    private static final String FILE_INSTALL = "org.apache.felix.fileinstall";

    @Test
    void aFileThatFileInstallCannotReadIsListedAsInvalidUntilItIsMendedOrDeleted() throws Exception {
        Map<String, String> causes = Map.of(
                "core=${core}", "recursive variable reference: core",
                "factory.prefix=c:\\users", "backslash",
                "core=I\"many\"", "many",
                "<properties>", "InvalidPropertiesFormatException");
        for (Map.Entry<String, String> damage : causes.entrySet()) {
            deploy("orders", damage.getKey());
            assertThat(container.info("orders").status()).isEqualTo(PoolStatus.INVALID);
            assertThat(container.info("orders").cause()).contains("dev.bobbin.pool-orders.cfg", damage.getValue());
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> admin().update("orders", Map.of("max", "9")))
                    .withMessageContaining("mend the file");

            assertThat(admin().delete("orders").lasting()).isTrue();
            assertThat(admin().pools()).isEmpty();
        }
        deploy("orders", "core=${core}");

        deploy("orders", "core=2");

        await().untilAsserted(() ->
                assertThat(admin().pools()).extracting(PoolInfo::status).containsExactly(PoolStatus.ACTIVE));
    }

    @Test
    void aRunningPoolRefusesAnEditThatFileInstallCannotRead() throws Exception {
        deploy("orders", "core=2\n");

        deploy("orders", "core=${core}\n");
        assertThat(admin().pools()).singleElement().satisfies(info -> {
            assertThat(info.status()).isEqualTo(PoolStatus.ACTIVE);
            assertThat(info.refusedEdit()).contains("recursive");
        });

        deploy("orders", "core=2\n");
        assertThat(container.info("orders").refusedEdit()).isEmpty();
    }

    @Test
    void aChangeThatConfigurationAdminCannotStoreLeavesTheFileAlone() throws Exception {
        Path file = deploy("orders", "core=2\n");
        Path store = container
                .bundle("org.apache.felix.configadmin")
                .getDataFile("config")
                .toPath();
        Files.move(store, store.resolveSibling("away"));
        Files.createFile(store);

        assertThatThrownBy(() -> admin().update("orders", Map.of("core", "3")))
                .isInstanceOf(UncheckedIOException.class);

        assertThat(file).hasContent("core=2\n");
        assertThat(container.info("orders").settings()).containsEntry("core", "2");
    }

    @Test
    void aChangeThatCouldNotBeSavedIsSavedWithTheNext() throws Exception {
        Path file = deploy("orders", "core=2\nkeepAlive=5s\n");
        // A folder where the draft belongs fails the write, as a full disk would.
        Path obstacle = Files.createDirectories(file.resolveSibling("." + file.getFileName() + ".tmp/x"));
        assertThat(admin().update("orders", Map.of("core", "3")).lasting()).isFalse();
        assertThat(admin().update("orders", Map.of("keepAlive", "")).lasting()).isFalse();
        assertThat(file).hasContent("core=2\nkeepAlive=5s\n");
        Files.delete(obstacle);

        assertThat(admin().update("orders", Map.of("max", "9")).lasting()).isTrue();

        assertThat(file).hasContent("core=3\nmax=9\n");
        assertThat(container.info("orders").settings()).containsEntry("core", "3");
    }

    @Test
    @InFramework(
            bundles = {"org.apache.felix.gogo.runtime", "dev.bobbin.shell"},
            packages = "org.apache.felix.service.command;version=1.0.0",
            properties = "felix.fileinstall.poll=3600000")
    void aChangeIsCheckedAgainstWhatAnotherProcessHasJustSaved() throws Exception {
        Path file = Files.writeString(fileOf("orders"), "core=2\n");
        container.bundle(FILE_INSTALL).stop();
        container.bundle(FILE_INSTALL).start();
        container.pool("orders");
        Files.writeString(file, "core=8\n");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> admin().update("orders", Map.of("max", "4")))
                .withMessageContaining("core=8");
        assertThat(admin().update("orders", Map.of("max", "9")).message()).contains("core", "max");

        assertThat(container.info("orders").settings()).containsEntry("core", "8");
        assertThat(file).hasContent("core=8\nmax=9\n");
    }

    @Test
    @InFramework(
            bundles = {"org.apache.felix.gogo.runtime", "dev.bobbin.shell"},
            packages = "org.apache.felix.service.command;version=1.0.0",
            properties = {"felix.fileinstall.enableConfigSave=true", "felix.fileinstall.configEncoding=ISO-8859-1"})
    void aHostThatWritesFilesBackSavesTheChangeItself() throws Exception {
        Path file = deploy("orders", "# Orders\nfactory.prefix = bücher\ncore = 2\n");

        Change change = admin().update("orders", Map.of("core", "3"));

        assertThat(change.lasting()).as(change.message()).isTrue();
        await().untilAsserted(() -> assertThat(file).content(UTF_8).contains("# Orders", "bücher", "core = 3"));
        assertThat(container.info("orders").settings()).containsEntry("factory.prefix", "bücher");
    }

    @Test
    void aFormThatTheHostWroteToAFileCanBeChanged() throws Exception {
        Path file = deploy(
                "orders", "core=2\nmax=\npreset=\nwaitRatio=\nqueue.aging=\npolicy.timeout=\nfactory.stackSize=\n");

        assertThat(admin().update("orders", Map.of("max", "3", "preset", "")).applied())
                .isTrue();

        assertThat(file).hasContent("core=2\nmax=3\n");
    }
}
