package dev.bobbin.itests.osgi;

import static dev.bobbin.itests.harness.Container.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.itests.harness.InFramework;
import dev.bobbin.itests.ledger.Ledger;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/**
 * Producer bundles submit without pause while settings and bundles change at random. The seed fixes the changes, though
 * not how they interleave with the tasks. Set {@code soak.tasks}, {@code soak.changes} and {@code soak.seed} for more.
 */
@InFramework(realApi = true, packages = "dev.bobbin.itests.ledger")
class SoakIT extends Scene {
    private static final long TASKS = Long.getLong("soak.tasks", 1_000_000);
    private static final int CHANGES = Integer.getInteger("soak.changes", 200);
    private static final long SEED = Long.getLong("soak.seed", 1);

    private final Ledger ledger = new Ledger();

    @Test
    void noChangeLosesRepeatsOrReordersATask() throws Exception {
        long start = System.nanoTime();
        osgi.context().registerService(Ledger.class, ledger, null);
        Churn churn = new Churn(osgi, SEED);

        churn.begin();
        for (int change = 1; change <= CHANGES && ledger.faults().isEmpty(); change++) {
            churn.change();
            long share = TASKS * change / CHANGES;
            await().alias("the producers go on after change " + change)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> ledger.size() >= share);
        }
        churn.end();
        assertThat(ledger.ranOnCallersOfFullPool())
                .as("the full pool reached its policy")
                .isPositive();

        await().untilAsserted(
                        () -> assertThat(ledger.hanging()).as("left hanging").isZero());
        for (String pool : Churn.POOLS) {
            osgi.configuration(pool).delete();
        }
        await().untilAsserted(() -> assertThat(threadsNamed("soak-")).isEmpty());
        await().untilAsserted(() -> assertThat(threadsNamed("bobbin-timer-"))
                .noneMatch(name -> Churn.POOLS.stream().anyMatch(name::endsWith)));
        Ledger.Totals totals = ledger.audit();
        System.out.printf(
                "Soak, seed %d: %,d tasks in %d s, %s, changes %s, at most %d of 4 at once, faults %s%n",
                SEED,
                ledger.size(),
                Duration.ofNanos(System.nanoTime() - start).toSeconds(),
                totals,
                churn.tally(),
                ledger.wide.peak(),
                ledger.faults());
        assertThat(ledger.faults()).isEmpty();
        // The framework reports a provider that stops at the very moment the runtime first asks for it.
        assertThat(osgi.log())
                .filteredOn(line -> line.startsWith("ERROR"))
                .allMatch(line -> line.startsWith("ERROR FrameworkEvent")
                        && line.contains("ServiceException")
                        && line.contains("null"));
    }
}
