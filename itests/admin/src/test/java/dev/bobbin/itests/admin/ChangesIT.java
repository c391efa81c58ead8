package dev.bobbin.itests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.osgi.service.cm.Configuration.ConfigurationAttribute.READ_ONLY;

import dev.bobbin.api.PoolAdmin.Change;
import dev.bobbin.api.PoolStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChangesIT extends AtTheShell {
    private static final String FILE_INSTALL = "org.apache.felix.fileinstall";
    private static final String CONFIG_ADMIN = "org.apache.felix.configadmin";

    @Test
    void aChangeLastsInThePoolsFileAlone() throws Exception {
        Path file = deploy("orders", "\uFEFF# Orders\r\nCORE = 2\r\n");

        type("pool:set orders core=5 policy=block");
        assertThat(Files.readString(file)).isEqualTo("\uFEFF# Orders\r\nCORE = 5\r\npolicy=block\r\n");
        container.bundle(FILE_INSTALL).stop();
        container.configuration("orders").delete();
        restart();

        container.pool("orders");
        assertThat(type("pool:config orders").lines()).contains("core=5", "policy=block");
    }

    @Test
    void withNoFolderForFilesAChangeLastsInConfigurationAdmin() throws Exception {
        assertThat(admin().create("订单/1", Map.of("core", "2")).lasting()).isTrue();
        assertThat(admin().update("订单/1", Map.of("max", "7")).lasting()).isTrue();

        restart();

        assertThat(container.info("订单/1").settings()).containsEntry("core", "2").containsEntry("max", "7");
        assertThat(container.deploy()).isEmptyDirectory();
    }

    @Test
    void aReadOnlyFileIsLeftAloneAndTheChangeIsSaidNotToLast() throws Exception {
        Path file = deploy("orders", "core=2\n");
        container.bundle(FILE_INSTALL).stop();
        assertThat(file.toFile().setReadOnly()).isTrue();
        // As File Install does, unless it runs as the superuser.
        container.configuration("orders").addAttributes(READ_ONLY);

        Change change = admin().update("orders", Map.of("core", "3"));

        assertThat(change).isEqualTo(new Change(true, false, change.message()));
        assertThat(change.message()).contains("will not last", "read-only");
        assertThat(container.pool("orders").config().core()).isEqualTo(3);
        assertThat(admin().delete("orders").lasting()).isFalse();
        assertThat(admin().pools()).isEmpty();
        assertThat(file).hasContent("core=2\n");
    }

    @Test
    void aWrongChangeIsStoredNowhere() throws Exception {
        Path file = deploy("orders", "core=2\nmax=4\n");
        container.configure("taken", "core=1");
        long version = container.configuration("orders").getChangeCount();

        for (String wrong : List.of(
                "core=abc",
                "core=9",
                "cor=1",
                "cor=",
                "keepAlive=5",
                "queue=nowhere",
                "queue.colour=red",
                "name=taken",
                "service.ranking=1",
                "felix.fileinstall.filename=")) {
            String[] setting = wrong.split("=", 2);
            assertThatIllegalArgumentException()
                    .as(wrong)
                    .isThrownBy(() -> admin().update("orders", Map.of(setting[0], setting[1])))
                    .withMessageContaining(setting[0]);
        }

        assertThat(container.configuration("orders").getChangeCount()).isEqualTo(version);
        assertThat(file).hasContent("core=2\nmax=4\n");
    }

    @Test
    void aReplacedPartTakesItsOwnSettingsWithIt() throws Exception {
        Path file = deploy("orders", "policy=block\npolicy.timeout=1s\n");

        assertThat(admin().update("orders", Map.of("policy", "abort")).applied())
                .isTrue();

        assertThat(file).hasContent("policy=abort\n");
    }

    @Test
    void anInvalidPoolCanBeMended() throws Exception {
        Path file = deploy("orders", "cor=2\n");
        assertThat(container.info("orders").status()).isEqualTo(PoolStatus.INVALID);

        assertThat(type("pool:set orders cor= core=2")).startsWith("Pool orders started.");

        assertThat(container.pool("orders").config().core()).isEqualTo(2);
        assertThat(file).hasContent("core=2\n");
    }

    @Test
    void theNameThatARenamedPoolGaveUpCanBeUsedAgain() throws Exception {
        deploy("orders", "core=2\n");

        type("pool:set orders name=old; pool:create orders core=3");

        assertThat(container.pool("old").config().core()).isEqualTo(2);
        assertThat(container.pool("orders").config().core()).isEqualTo(3);
    }

    @Test
    void aPoolCannotBeCreatedTwice() throws Exception {
        container.configure("orders", "core=2");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> admin().create("orders", Map.of()))
                .withMessageContaining("exists already");
    }

    @Test
    void aDeletedPoolsFileGoesWithIt() throws Exception {
        Path file = deploy("orders", "core=2\n");

        assertThat(type("pool:delete orders")).startsWith("Pool orders deleted.");

        assertThat(file).doesNotExist();
        assertThat(container.published("orders")).isEmpty();
    }

    @Test
    void withoutConfigurationAdminPoolsCanBeSeenButNotChanged() throws Exception {
        container.configure("orders", "core=2");
        container.bundle(CONFIG_ADMIN).stop();

        assertThat(type("pool:list")).contains("orders");
        assertThatIllegalStateException()
                .isThrownBy(() -> admin().update("orders", Map.of("core", "3")))
                .withMessageContaining("Configuration Admin is not running");
    }

    private void restart() throws Exception {
        List<String> bundles = List.of("dev.bobbin.admin", "dev.bobbin.runtime", CONFIG_ADMIN, FILE_INSTALL);
        for (String bundle : bundles) {
            container.bundle(bundle).stop();
        }
        for (String bundle : bundles) {
            container.bundle(bundle).start();
        }
    }
}
