package dev.bobbin.runtime;

import static dev.bobbin.runtime.Fakes.PATIENCE;
import static dev.bobbin.runtime.Fakes.config;
import static dev.bobbin.runtime.Fakes.provider;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bobbin.api.PartKind;
import dev.bobbin.api.PoolConfig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PartRequestsTest implements PartRequests.Providers {
    private final List<NamedProvider> bestFirst = new ArrayList<>(List.of(
            provider(PartKind.QUEUE, "linked", Object::new),
            provider(PartKind.POLICY, "abort", Object::new),
            provider(PartKind.FACTORY, "platform", Object::new)));
    private final PartRequests requests = new PartRequests(this, () -> {});

    @Override
    public Optional<NamedProvider> best(PartName name) {
        return bestFirst.stream().filter(name::isMadeBy).findFirst();
    }

    @Override
    public String whyMissing(PartName name) {
        return "no " + name.name();
    }

    @Test
    void anEditKeepsThePartsThatItDoesNotConcern() {
        List<PartRequest> before = settled(config("core=1")).requests();

        List<PartRequest> after = settled(config("core=2", "queue.capacity=9")).requests();

        assertThat(after.get(0)).isNotSameAs(before.get(0));
        assertThat(after.subList(1, 3)).isEqualTo(before.subList(1, 3));
    }

    @Test
    void aQueueThatWasSwappedOutIsNeverUsedAgain() {
        Selection first = settled(config("queue.capacity=1"));
        requests.dropUnused(first.requests());
        requests.dropUnused(settled(config("queue.capacity=2")).requests());

        assertThat(settled(config("queue.capacity=1")).queue()).isPresent().isNotEqualTo(first.queue());
    }

    @Test
    void aMissingPartIsAProblemButNotTheSettingsFault() {
        Selection selection = settled(config("queue=acme"));

        assertThat(selection.cause()).isEqualTo("no acme");
        assertThat(selection.hasBadSettings()).isFalse();
    }

    @Test
    void thePartInUseServesUntilABetterProviderAnswers() {
        Selection inUse = settled(config("core=1"));
        CompletableFuture<Object> answer = new CompletableFuture<>();
        bestFirst.add(0, provider(PartKind.QUEUE, "LINKED", answer::join));

        Selection meanwhile = requests.select(inUse.config(), inUse);
        answer.complete("better");

        assertThat(meanwhile.pending()).isTrue();
        assertThat(meanwhile.queue()).isEqualTo(inUse.queue());
        assertThat(settled(inUse.config()).queue().orElseThrow().instance()).isEqualTo("better");
    }

    @Test
    void aProviderThatThrewIsAskedAgainOnlyOnceItsFailureIsForgotten() {
        AtomicInteger calls = new AtomicInteger();
        bestFirst.add(provider(PartKind.QUEUE, "acme", () -> {
            throw new IllegalArgumentException("call " + calls.incrementAndGet());
        }));
        assertThat(settled(config("queue=acme")).hasBadSettings()).isTrue();
        assertThat(settled(config("queue=acme")).cause()).endsWith("call 1");
        assertThat(requests.hasRetriableFailure()).isFalse();

        requests.forgetFailures();

        assertThat(settled(config("queue=acme")).cause()).endsWith("call 2");
    }

    @Test
    void aProviderThatRanOutOfMemoryIsToBeAskedAgain() {
        bestFirst.add(provider(PartKind.QUEUE, "acme", () -> {
            throw new OutOfMemoryError();
        }));

        assertThat(settled(config("queue=acme")).cause()).contains("OutOfMemoryError");
        assertThat(requests.hasRetriableFailure()).isTrue();
    }

    private Selection settled(PoolConfig config) {
        return await().atMost(PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .pollInSameThread()
                .until(() -> requests.select(config, null), selection -> !selection.pending());
    }
}
