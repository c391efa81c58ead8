package dev.bobbin.spring;

import dev.bobbin.api.PoolView;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Gives a pool or a view Spring's interfaces too, and decorates a task whichever method it comes through. */
final class PoolProxy implements InvocationHandler {
    private final Submitter submitter;

    private PoolProxy(Submitter submitter) {
        this.submitter = submitter;
    }

    static <T> T of(Class<T> type, Submitter submitter) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new PoolProxy(submitter)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
        switch (method.getName()) {
            case "execute" -> {
                submitter.execute((Runnable) arguments[0]);
                return null;
            }
            case "submitCompletable" -> {
                return takesCallable(method, arguments[0])
                        ? submitter.submitCompletable((Callable<?>) arguments[0])
                        : submitter.submitCompletable((Runnable) arguments[0]);
            }
            case "submit" -> {
                if (arguments.length == 1) {
                    return takesCallable(method, arguments[0])
                            ? submitter.submit((Callable<?>) arguments[0])
                            : submitter.submit((Runnable) arguments[0]);
                }
                decorate(method, arguments);
            }
            case "schedule", "scheduleAtFixedRate", "scheduleWithFixedDelay", "invokeAll", "invokeAny" ->
                decorate(method, arguments);
            case "equals" -> {
                return proxy == arguments[0];
            }
            default -> {}
        }
        Object result = call(method, arguments);
        return result instanceof PoolView view ? of(method.getReturnType(), submitter.to(view)) : result;
    }

    private void decorate(Method method, Object[] arguments) {
        submitter.admit();
        Decoration decoration = submitter.decoration;
        if (method.getName().startsWith("invoke")) {
            arguments[0] = ((Collection<?>) arguments[0])
                    .stream().map(task -> decoration.of((Callable<?>) task)).toList();
        } else if (takesCallable(method, arguments[0])) {
            arguments[0] = decoration.of((Callable<?>) arguments[0]);
        } else {
            arguments[0] = decoration.of((Runnable) arguments[0]);
        }
    }

    /** Asks the method only about a task that is both, since its answer is a new array. */
    private static boolean takesCallable(Method method, Object task) {
        return task instanceof Callable
                && (!(task instanceof Runnable) || method.getParameterTypes()[0] == Callable.class);
    }

    private @Nullable Object call(Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(submitter.target, arguments);
        } catch (InvocationTargetException thrown) {
            Throwable cause = thrown.getTargetException();
            throw cause instanceof RejectedExecutionException refusal ? Submitter.translated(refusal) : cause;
        }
    }
}
