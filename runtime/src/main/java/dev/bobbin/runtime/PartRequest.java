package dev.bobbin.runtime;

import dev.bobbin.spi.PartSettings;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One call that asks a provider to make a part, and what came of it. The call is made in the background. */
final class PartRequest {
    /** How long a failure that may pass by itself stands, before the provider is asked again. */
    private static final Duration RETRY_DELAY = Duration.ofSeconds(5);

    /** Where a request stands. */
    sealed interface Result {}

    /** The provider has not answered, and still has time. */
    record Pending() implements Result {}

    /** The part can be used. */
    record Ready(Object part) implements Result {}

    /** There is no part to use. {@code badSettings} is true if the settings are at fault, and not the provider. */
    record Failed(String cause, boolean badSettings) implements Result {}

    private final NamedProvider provider;
    private final FutureTask<?> call;
    private final long sentAt = System.nanoTime();

    /** Is made beforehand, as there may be no memory for it when it is needed. */
    private final Failed outOfMemory;

    private volatile @Nullable Long calledAt;
    private volatile Result result = new Pending();
    private volatile long failedAt;
    private volatile boolean retriable;

    private PartRequest(NamedProvider provider, PartSettings settings, Runnable onAnswer) {
        this.provider = provider;
        this.call = new FutureTask<>(() -> create(settings, onAnswer), null);
        this.outOfMemory = new Failed(provider + ": " + OutOfMemoryError.class.getName(), false);
    }

    static PartRequest send(NamedProvider provider, PartSettings settings, Runnable onAnswer) {
        PartRequest request = new PartRequest(provider, settings, onAnswer);
        provider.calls().execute(request.call);
        return request;
    }

    NamedProvider provider() {
        return provider;
    }

    Result result() {
        Result now = result;
        if (now instanceof Pending && nanosUnanswered() > NamedProvider.TIMEOUT.toNanos()) {
            return new Failed(provider + ": no answer in " + NamedProvider.TIMEOUT.toSeconds() + " s", false);
        }
        return now;
    }

    /** Returns whether the provider threw, or its part turned out to be unusable. Being late is not failing. */
    boolean hasFailed() {
        return result instanceof Failed;
    }

    /** Withdraws the part. If the failure is {@code retriable}, the provider is asked for another in a while. */
    void fail(String cause, boolean retriable) {
        fail(new Failed(cause, false), retriable);
    }

    boolean isRetriable() {
        return retriable;
    }

    boolean isRetryDue() {
        return retriable && System.nanoTime() - failedAt >= RETRY_DELAY.toNanos();
    }

    /** Gives up on an answer, and interrupts a provider that is still at work. */
    void cancel() {
        call.cancel(true);
    }

    private void fail(Failed failure, boolean retriable) {
        failedAt = System.nanoTime();
        this.retriable = retriable;
        result = failure;
    }

    private void create(PartSettings settings, Runnable onAnswer) {
        try {
            calledAt = System.nanoTime();
            result = new Ready(provider.create(settings));
        } catch (OutOfMemoryError shortage) {
            fail(outOfMemory, true);
        } catch (Throwable failure) {
            String cause = provider + ": " + Describe.failure(failure);
            fail(new Failed(cause, failure instanceof IllegalArgumentException), false);
        }
        onAnswer.run();
    }

    /** A request that is still queued is not late as long as the provider is answering others. */
    private long nanosUnanswered() {
        long now = System.nanoTime();
        Long called = calledAt;
        return called != null ? now - called : Math.min(now - sentAt, now - provider.lastAnswer());
    }
}
