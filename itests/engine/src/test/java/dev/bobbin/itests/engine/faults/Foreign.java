package dev.bobbin.itests.engine.faults;

import static dev.bobbin.executor.support.Settings.policy;
import static dev.bobbin.executor.support.Settings.queue;

import dev.bobbin.api.PoolConfig;
import dev.bobbin.executor.Parts;
import dev.bobbin.executor.support.Baggage;
import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.RejectionPolicy;
import dev.bobbin.spi.TaskQueue;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Stream;

/** Parts, keys and futures as a stranger would supply them. Each of their methods is a site of {@link Faults}. */
final class Foreign {
    private Foreign() {}

    /** Wraps an object, and the snapshots and scopes that it returns. */
    static <T> T wrap(Class<T> face, Object real) {
        return face.cast(Proxy.newProxyInstance(
                face.getClassLoader(), new Class<?>[] {face}, (proxy, method, given) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals") ? proxy == given[0] : method.invoke(real, given);
                    }
                    Faults.call(face.getSimpleName() + "." + method.getName());
                    try {
                        Object result = method.invoke(real, given);
                        Class<?> type = method.getReturnType();
                        return type.getEnclosingClass() == ContextPropagator.class ? wrap(type, result) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    static Parts parts(PoolConfig config, Thread.UncaughtExceptionHandler handler) {
        ThreadFactory factory = work -> {
            Thread thread = new Thread(work) {
                @Override
                public synchronized void start() {
                    Faults.call("Thread.start");
                    super.start();
                }
            };
            thread.setUncaughtExceptionHandler(wrap(Thread.UncaughtExceptionHandler.class, handler));
            return thread;
        };
        return Parts.none()
                .withQueue(wrap(TaskQueue.class, queue(config)))
                .withPolicy(wrap(RejectionPolicy.class, policy(config)))
                .withThreadFactory(wrap(ThreadFactory.class, factory))
                .withContext(Stream.of(new Baggage(), new Baggage())
                        .map(baggage -> wrap(ContextPropagator.class, baggage))
                        .toList());
    }

    record Key(int number) {
        @Override
        public int hashCode() {
            Faults.call("Key.hashCode");
            return number;
        }

        @Override
        public boolean equals(Object other) {
            Faults.call("Key.equals");
            return other instanceof Key key && key.number == number;
        }
    }

    static final class OwnFuture extends FutureTask<Void> {
        OwnFuture(Runnable task) {
            super(task, null);
        }

        /** Fails as a callback does, once the waiter has been told. */
        @Override
        public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            Faults.call("Future.cancel");
            return cancelled;
        }

        @Override
        public boolean isCancelled() {
            Faults.call("Future.isCancelled");
            return super.isCancelled();
        }
    }
}
