package dev.bobbin.itests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.StoredPool;
import java.nio.file.Path;
import java.util.ConcurrentModificationException;
import java.util.Map;
import org.junit.jupiter.api.Test;

class StoredPoolsIT extends AtTheShell {
    @Test
    void aChangeBasedOnOldSettingsIsRefusedWithWhatHasChanged() throws Exception {
        Path file = deploy("orders", "CORE=1\nmax=20 # peak\n");
        StoredPool read = admin().stored().get(0);
        assertThat(read.settings()).isEqualTo(Map.of("core", "1", "max", "20"));

        admin().updateStored(read.pid(), read.settings(), Map.of("max", "32"));

        assertThatExceptionOfType(ConcurrentModificationException.class)
                .isThrownBy(() -> admin().updateStored(read.pid(), read.settings(), Map.of("max", "10")))
                .withMessageContaining("max 20 -> 32");
        assertThatExceptionOfType(ConcurrentModificationException.class)
                .isThrownBy(() -> admin().deleteStored(read.pid(), read.settings()));
        assertThat(file).content().contains("max=32");
    }

    @Test
    void theSecondToClaimANameIsChangedAndDeletedByItsPid() throws Exception {
        container.configure("orders", "core=1");
        container.configure("copy", "name=orders", "core=2");
        container.configure("other-copy", "name=orders", "core=2");
        Map<String, String> basis = Map.of("name", "orders", "core", "2");

        admin().updateStored("dev.bobbin.pool~copy", basis, Map.of("name", "reports"));
        admin().deleteStored("dev.bobbin.pool~other-copy", basis);

        assertThat(admin().pools()).map(PoolInfo::name).containsExactly("orders", "reports");
        assertThat(container.pool("orders").config().core()).isEqualTo(1);
    }

    @Test
    void refusedSettingsAreShownAsStoredBesideThoseInForce() throws Exception {
        container.configure("orders", "core=1");
        container.configure("orders", "Core=many", "keep-alive=5s ");

        StoredPool pool = admin().stored().get(0);

        assertThat(pool.settings()).isEqualTo(Map.of("core", "many", "keepAlive", "5s"));
        assertThat(pool.info().settings()).containsEntry("core", "1").containsEntry("keepAlive", "60s");
    }
}
