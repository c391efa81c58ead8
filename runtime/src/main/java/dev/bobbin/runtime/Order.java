package dev.bobbin.runtime;

import dev.bobbin.spi.PartSettings;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One part asked of one provider, and what came of it. */
final class Order {
    /** Where an order stands. */
    sealed interface Result {}

    /** The provider has not answered, and still has time. */
    record Pending() implements Result {}

    /** The part can be used. */
    record Ready(Object part) implements Result {}

    /** There is no part to use; {@code badSettings} tells whose fault that is. */
    record Failed(String cause, boolean badSettings) implements Result {}

    private final Offer offer;
    private final FutureTask<?> call;
    private final long placedAt = System.nanoTime();
    private volatile @Nullable Long calledAt;
    private volatile Result result = new Pending();

    private Order(Offer offer, PartSettings settings, Runnable onAnswer) {
        this.offer = offer;
        this.call = new FutureTask<>(() -> ask(settings, onAnswer), null);
    }

    static Order place(Offer offer, PartSettings settings, Runnable onAnswer) {
        Order order = new Order(offer, settings, onAnswer);
        offer.calls().execute(order.call);
        return order;
    }

    Offer offer() {
        return offer;
    }

    Result result() {
        Result now = result;
        if (now instanceof Pending && silence() > Offer.PATIENCE.toNanos()) {
            return new Failed(offer + ": no answer in " + Offer.PATIENCE.toSeconds() + " s", false);
        }
        return now;
    }

    /** Returns whether the provider has answered, or its part has been tried, and that went wrong. */
    boolean hasFailed() {
        return result instanceof Failed;
    }

    /** Withdraws the part, which turned out to be unusable. */
    void fail(String cause) {
        result = new Failed(cause, false);
    }

    /** Gives up on an answer, and interrupts a provider that is still at it. */
    void abandon() {
        call.cancel(true);
    }

    private void ask(PartSettings settings, Runnable onAnswer) {
        calledAt = System.nanoTime();
        try {
            result = new Ready(offer.create(settings));
        } catch (Throwable failure) {
            result = new Failed(offer + ": " + Describe.failure(failure), failure instanceof IllegalArgumentException);
        }
        onAnswer.run();
    }

    /** An order that is still in line is not late as long as the provider is answering others. */
    private long silence() {
        long now = System.nanoTime();
        Long called = calledAt;
        return called != null ? now - called : Math.min(now - placedAt, now - offer.lastAnswer());
    }
}
