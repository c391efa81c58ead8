package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bobbin.api.PoolAdmin.WaitingConsumer;
import dev.bobbin.api.ThreadPool;
import dev.bobbin.itests.harness.TestBundle;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.ServiceListener;

class CommandsIT extends AtTheShell {
    @Test
    void listGivesTheCauseOfEachPoolThatIsNotAsConfigured() throws Exception {
        container.configure("bad", "core=abc");
        container.configure("early", "queue=nowhere");
        container.configure("edited", "core=1");
        container.configure("edited", "core=1", "keepAlive=5");

        assertThat(type("pool:list"))
                .containsPattern("bad +INVALID .*core=abc")
                .containsPattern("early +WAITING .*nowhere")
                .containsPattern("edited +ACTIVE .*edit refused: keepAlive=5");
        assertThat(type("pool:show early")).startsWith("early is WAITING: ").containsPattern("queue +nowhere");
        assertThatThrownBy(() -> type("pool:config bad")).hasMessageContainingAll("INVALID", "core=abc");
    }

    @Test
    void configPrintsSortedLinesThatMakeAnEqualPool() throws Exception {
        container.configure("orders", "preset=io", "KEEP-ALIVE=30 s");

        String printed = type("pool:config orders");
        deploy("copy", printed.replace("name=orders", "name=copy"));

        assertThat(printed.lines().map(line -> line.split("=", 2)[0]).toList())
                .isSorted()
                .contains("keepAlive");
        assertThat(type("pool:config copy")).isEqualTo(printed.replace("name=orders", "name=copy"));
    }

    @Test
    void partsNamesEachPartsBundleAndSettings() throws Exception {
        container.awaitApplied();

        assertThat(type("pool:parts")).containsPattern("policy +block +dev.bobbin.policies \\S+ +0 +policy.timeout");
    }

    @Test
    void everyCommandHasJsonAndHelp() throws Exception {
        for (String command : List.of(
                "create 007",
                "list",
                "show 007",
                "config 007",
                "parts",
                "set 007 core=1",
                "stuck",
                "stack 007",
                "limit 007 shop 1",
                "interrupt 007 1",
                "cancel 007 shop",
                "advise",
                "top",
                "delete 007")) {
            String help = type("pool:" + command + " --help");

            assertThat(type("pool:help")).contains(help);
            assertThat(type("pool:" + command + " --json").strip()).as(command).matches("\\{.*}|\\[.*]");
        }
    }

    @Test
    void anUnknownPoolFailsTheCommandAndNamesThoseThereAre() throws Exception {
        container.configure("orders", "core=1");

        for (String command : List.of(
                "show", "config", "set", "delete", "stuck", "stack", "limit", "interrupt", "cancel", "advise")) {
            assertThatThrownBy(() -> type("pool:" + command + " order"))
                    .hasMessage("no pool is named 'order'; the pools are orders");
        }
    }

    @Test
    void usersTextCannotSteerTheTerminal() throws Exception {
        container.configure("orders", "core=1");
        ThreadPool orders = container.pool("orders");
        orders.submit(() -> Integer.valueOf("\033[2J\nforged"));
        await().until(() ->
                !admin().report("orders").orElseThrow().activity().failures().isEmpty());

        assertThat(type("pool:show orders")).contains("\\u001b[2J\\nforged").doesNotContain("\033");
        assertThat(type("pool:show orders --json"))
                .contains("\\u001b[2J\\nforged")
                .doesNotContain("\033");
        assertThatThrownBy(() -> type("pool:show '\033c'")).hasMessageContaining("\\u001bc");
    }

    @Test
    void adviceComesFromTheThreadsRealCpuTime() throws Exception {
        container.configure("orders", "core=4");
        for (int i = 0; i < 4; i++) {
            container
                    .pool("orders")
                    .scheduleWithFixedDelay(() -> LockSupport.parkNanos(20_000_000), 0, 1, TimeUnit.MILLISECONDS);
        }

        await().untilAsserted(() -> assertThat(type("pool:advise orders"))
                .containsPattern("computes for x=[0-9.]+[um]s and waits for y=[0-9.]+m?s"));
    }

    @Test
    void aComponentIsListedForAsLongAsItsPoolIsMissing() throws Exception {
        container.install(TestBundle.named("shop.billing")
                .header("Service-Component", "billing.xml")
                .file("billing.xml", """
                        <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.3.0" name="billing">
                          <implementation class="java.lang.Object"/>
                          <reference name="pool" interface="dev.bobbin.api.ThreadPool" target="(pool.name=invoices)"/>
                        </scr:component>
                        """));
        await().untilAsserted(() -> assertThat(type("pool:list")).containsPattern("shop.billing +invoices"));

        type("pool:create invoices");

        assertThat(admin().waitingConsumers()).isEmpty();
    }

    @Test
    void aFilterWaitsOnlyIfNoPoolWouldDo() throws Exception {
        container.configure("orders", "core=1");
        Bundle bundle = container.install(TestBundle.named("shop"));
        BundleContext context = bundle.getBundleContext();
        for (String filter : List.of(
                "(pool.name=ord*)",
                "(!(pool.name=gone))",
                "(|(pool.name=gone)(pool.name=orders))",
                "(pool.name=*)",
                "(POOL.NAME=a\\(b\\))",
                "(pool.name=x*)")) {
            context.addServiceListener(new Ignoring(), filter);
        }

        assertThat(admin().waitingConsumers())
                .containsExactly(new WaitingConsumer("a(b)", "shop"), new WaitingConsumer("x*", "shop"));
        bundle.stop();
        assertThat(admin().waitingConsumers()).isEmpty();
    }

    private static final class Ignoring implements ServiceListener {
        @Override
        public void serviceChanged(ServiceEvent event) {}
    }
}
