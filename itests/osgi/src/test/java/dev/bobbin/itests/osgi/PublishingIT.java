package dev.bobbin.itests.osgi;

import static dev.bobbin.api.PoolStatus.ACTIVE;
import static dev.bobbin.api.PoolStatus.INVALID;
import static dev.bobbin.api.PoolStatus.WAITING;
import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.api.PoolInfo;
import dev.bobbin.api.TaskExecutor;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.InFramework;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceReference;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.metatype.AttributeDefinition;
import org.osgi.service.metatype.MetaTypeInformation;
import org.osgi.service.metatype.MetaTypeService;
import org.osgi.service.metatype.ObjectClassDefinition;

class PublishingIT extends Scene {
    @Test
    void aConfigurationBecomesAPrototypeServiceOfEveryExecutorType() throws Exception {
        osgi.configure("orders", "core=2");

        ServiceReference<?> service = osgi.published("orders").orElseThrow();
        assertThat((String[]) service.getProperty(Constants.OBJECTCLASS))
                .containsExactlyInAnyOrder(
                        ThreadPool.class.getName(),
                        TaskExecutor.class.getName(),
                        ScheduledExecutorService.class.getName(),
                        ExecutorService.class.getName(),
                        Executor.class.getName());
        assertThat(service.getProperty(Constants.SERVICE_SCOPE)).isEqualTo(Constants.SCOPE_PROTOTYPE);
        assertThat(workerOf(osgi.pool("orders")).getName()).isEqualTo("orders-1");
    }

    @Test
    void anUnfilteredReferenceGetsTheHostsExecutorOrElseTheDefaultPool() throws Exception {
        osgi.configure("orders", "core=1");
        osgi.configure("default", "core=1");
        assertThat(osgi.service(TaskExecutor.class).name()).isEqualTo("default");

        Executor hosts = Runnable::run;
        osgi.context().registerService(Executor.class, hosts, null);
        assertThat(osgi.service(Executor.class)).isSameAs(hosts);
    }

    @Test
    void unusedPoolsHaveNoThreadsAndARuntimeAtRestOnlyItsClocks() throws Exception {
        for (int i = 0; i < 100; i++) {
            osgi.store("unused" + i, "core=4");
        }
        osgi.awaitApplied();

        assertThat(osgi.context().getServiceReferences(ThreadPool.class, null)).hasSize(100);
        assertThat(threadsNamed("unused")).isEmpty();
        await().untilAsserted(() -> assertThat(threadsNamed("bobbin-runtime")).isEmpty());
        assertThat(threadsNamed("bobbin-clock")).hasSize(1);
    }

    @Test
    void aPoolWaitsForAQueueBundleThatIsInstalledLater() throws Exception {
        osgi.configure("orders", "queue=acme");
        assertStatus("orders", WAITING, "queue", "acme", "array", "linked");
        assertThat(osgi.published("orders")).isEmpty();

        osgi.install(plugin("com.acme", "acme", 0));

        assertThat(result(osgi.pool("orders").submit(() -> 42))).isEqualTo(42);
        assertStatus("orders", ACTIVE);
    }

    @Test
    void invalidSettingsPublishNothingUntilTheyAreMended() throws Exception {
        osgi.configure("orders", "core=abc");
        assertStatus("orders", INVALID, "core", "abc");
        assertThat(osgi.published("orders")).isEmpty();

        osgi.configure("orders", "core=3");
        assertThat(osgi.pool("orders").config().core()).isEqualTo(3);
    }

    @Test
    void settingsThatAPartRefusesAreInvalid() throws Exception {
        osgi.configure("orders", "policy=block", "policy.timeuot=1s");

        assertStatus("orders", INVALID, "policy.timeuot", "policy.timeout");
    }

    @Test
    void troubleIsLoggedEvenWithoutTheAdminBundle() throws Exception {
        osgi.configure("orders", "core=1");
        osgi.bundle("dev.bobbin.admin").stop();

        osgi.store("orders", "core=abc");
        osgi.store("mail", "queue=acme");

        awaitLog("orders", "refused", "core=abc");
        awaitLog("mail", "WAITING", "queue=acme");
    }

    @Test
    void aConfigurationWithoutANameIsInvalid() throws Exception {
        osgi.service(ConfigurationAdmin.class)
                .createFactoryConfiguration("dev.bobbin.pool", "?")
                .update(FrameworkUtil.asDictionary(Map.of("core", 1)));
        osgi.awaitApplied();

        assertThat(osgi.service(PoolAdmin.class).pools()).singleElement().satisfies(info -> {
            assertThat(info.status()).isEqualTo(INVALID);
            assertThat(info.cause()).contains("no name");
        });
    }

    @Test
    void aSecondConfigurationOfANameIsInvalidUntilTheFirstIsDeleted() throws Exception {
        osgi.store("orders", "core=1");
        osgi.configure("copy", "name=orders", "core=2");
        assertThat(osgi.service(PoolAdmin.class).pools())
                .filteredOn(info -> info.status() == INVALID)
                .singleElement()
                .extracting(PoolInfo::cause)
                .asString()
                .contains("dev.bobbin.pool~orders");
        assertThat(osgi.pool("orders").config().core()).isEqualTo(1);

        osgi.configuration("orders").delete();
        osgi.awaitApplied();

        assertThat(osgi.pool("orders").config().core()).isEqualTo(2);
    }

    @Test
    void aRenamedPoolIsTheSamePoolUnderTheNewName() throws Exception {
        osgi.configure("orders", "core=1");
        ThreadPool pool = osgi.pool("orders");
        Backlog backlog = backlog(pool, 5);

        osgi.configure("orders", "name=billing", "core=1");

        assertThat(osgi.published("orders")).isEmpty();
        assertThat(osgi.pool("billing")).isSameAs(pool);
        assertThat(pool.name()).isEqualTo("billing");
        backlog.assertRunsOnceInOrder();
    }

    @Test
    void aRenameToATakenNameIsRefused() throws Exception {
        osgi.configure("billing", "core=2");
        osgi.configure("orders", "core=1");

        osgi.configure("orders", "name=billing", "core=1");

        assertThat(osgi.info("orders").refusedEdit()).contains("name=billing");
        assertThat(osgi.pool("billing").config().core()).isEqualTo(2);
    }

    @Test
    @InFramework(packages = "org.osgi.service.metatype;version=1.4.0")
    void metatypeDescribesEverySetting() throws Exception {
        osgi.configure("orders", "queueTimeout=1s", "runTimeout=1s", "policy=block", "policy.timeout=1s");

        MetaTypeInformation described =
                osgi.service(MetaTypeService.class).getMetaTypeInformation(osgi.bundle(RUNTIME));
        assertThat(described.getFactoryPids()).containsExactly("dev.bobbin.pool");
        ObjectClassDefinition form = described.getObjectClassDefinition("dev.bobbin.pool", null);
        assertThat(Arrays.stream(form.getAttributeDefinitions(ObjectClassDefinition.ALL))
                        .map(AttributeDefinition::getID))
                .containsAll(osgi.info("orders").settings().keySet());
    }
}
