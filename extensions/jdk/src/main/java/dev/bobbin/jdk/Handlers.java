package dev.bobbin.jdk;

import dev.bobbin.api.Outcome;
import dev.bobbin.executor.OpenPool;
import dev.bobbin.executor.Parts;
import dev.bobbin.spi.Rejection;
import dev.bobbin.spi.RejectionPolicy;
import java.lang.System.Logger.Level;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RejectedExecutionHandler;
import java.util.concurrent.ThreadPoolExecutor.AbortPolicy;
import java.util.concurrent.ThreadPoolExecutor.CallerRunsPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardOldestPolicy;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Maps the JDK's four handlers to Bobbin's policies, and is itself the policy that calls any other. */
final class Handlers implements RejectionPolicy {
    private static final Map<String, RejectedExecutionHandler> STOCK = Map.of(
            "abort", new AbortPolicy(),
            "caller-runs", new CallerRunsPolicy(),
            "discard", new DiscardPolicy(),
            "discard-oldest", new DiscardOldestPolicy());

    /** The last refusal that came from a handler on this thread. Weak and of a JDK type, so that it pins no loader. */
    private static final ThreadLocal<@Nullable WeakReference<Throwable>> HANDLED = new ThreadLocal<>();

    private final BobbinThreadPoolExecutor executor;
    private final AtomicBoolean warned = new AtomicBoolean();

    /** The handler that was set last. The pool's settings may have moved on to another policy since. */
    private volatile RejectedExecutionHandler last;

    /** Outlives its replacement by a stock handler, for a rejection that is already under way. */
    private volatile RejectedExecutionHandler lastCustom = new AbortPolicy();

    Handlers(BobbinThreadPoolExecutor executor, RejectedExecutionHandler first) {
        this.executor = executor;
        last = first;
        if (isCustom(first)) {
            lastCustom = first;
        }
    }

    /** Returns the parts, with this policy among them if the handler needs it. */
    Parts addedTo(Parts parts, RejectedExecutionHandler handler) {
        return isCustom(handler) ? parts.withPolicy(this) : parts;
    }

    synchronized void set(RejectedExecutionHandler handler) {
        OpenPool pool = executor.openPool();
        String policy = policyFor(handler);
        if (isCustom(handler)) {
            lastCustom = handler;
        }
        if (!policy.equals(pool.config().policy())) {
            Settings.change(pool, Map.of("policy", policy), addedTo(Parts.none(), handler));
        }
        last = handler;
    }

    RejectedExecutionHandler get() {
        OpenPool pool = executor.openPool();
        RejectedExecutionHandler handler = last;
        String policy = pool.config().policy();
        if (policy.equals(policyFor(handler))) {
            return handler;
        }
        RejectedExecutionHandler stock = STOCK.get(policy);
        return stock != null ? stock : new PolicyHandler(pool);
    }

    boolean mayBeCustom() {
        return last == lastCustom;
    }

    @Override
    public Outcome reject(Rejection rejection) {
        // The handler runs in the submitter's context anyway, so only an owner needs the envelope.
        Runnable task = rejection.owner().isEmpty() ? Envelopes.content(rejection.task()) : rejection.task();
        try {
            callCustom(task);
            return Outcome.FORWARDED;
        } catch (RejectedExecutionException refusal) {
            throw refusal;
        } catch (Throwable failure) {
            throw new HandlerFailure(failure);
        }
    }

    /**
     * Deals with what the pool threw at {@code execute}. The pool asks no policy once it is shut down, nor when a
     * handler keeps submitting the task again, but the JDK calls its handler then too.
     */
    void refused(Runnable task, RejectedExecutionException refusal) {
        if (refusal instanceof HandlerFailure wrapped) {
            throw Handlers.<RuntimeException>unchanged(wrapped.failure);
        }
        WeakReference<Throwable> handled = HANDLED.get();
        if (handled != null && handled.refersTo(refusal)) {
            throw refusal;
        }
        String policy = executor.pool().config().policy();
        boolean drops = !policy.equals("abort") && STOCK.containsKey(policy);
        if (policy.equals(Settings.CUSTOM)) {
            callCustom(task);
        } else if (!drops || !executor.pool().isShutdown() || task instanceof Future) {
            throw refusal;
        } else if (warned.compareAndSet(false, true)) {
            System.getLogger("dev.bobbin")
                    .log(Level.WARNING, "policy=" + policy + " drops the tasks that come after shutdown", refusal);
        }
    }

    private void callCustom(Runnable task) {
        try {
            lastCustom.rejectedExecution(task, executor);
        } catch (RejectedExecutionException refusal) {
            HANDLED.set(new WeakReference<>(refusal));
            throw refusal;
        } finally {
            executor.checkPassedQueue();
        }
    }

    /** Only the classes themselves count as stock, since a subclass may do anything. */
    static String policyFor(RejectedExecutionHandler handler) {
        for (Map.Entry<String, RejectedExecutionHandler> stock : STOCK.entrySet()) {
            if (stock.getValue().getClass() == handler.getClass()) {
                return stock.getKey();
            }
        }
        return Settings.CUSTOM;
    }

    private static boolean isCustom(RejectedExecutionHandler handler) {
        return policyFor(handler).equals(Settings.CUSTOM);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T extends Throwable> T unchanged(Throwable failure) throws T {
        throw (T) failure;
    }

    /** Carries a handler's exception through the pool, which would take it for a fault of the policy. */
    private static final class HandlerFailure extends RejectedExecutionException {
        private static final long serialVersionUID = 1;

        private final Throwable failure;

        HandlerFailure(Throwable failure) {
            super("The RejectedExecutionHandler threw", failure);
            this.failure = failure;
        }
    }
}
