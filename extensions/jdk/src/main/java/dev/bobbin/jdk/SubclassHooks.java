package dev.bobbin.jdk;

import dev.bobbin.api.ManagedPool;
import dev.bobbin.api.PoolListener;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Calls a subclass's hooks. A listener costs every task something, so there is one only if a hook is overridden. */
final class SubclassHooks implements PoolListener {
    private static final Set<String> LISTENING = Set.of("beforeExecute", "afterExecute", "terminated");
    private static final Set<String> SEEING_TASKS = Set.of("beforeExecute", "afterExecute", "execute", "newTaskFor");

    private final BobbinThreadPoolExecutor executor;

    private SubclassHooks(BobbinThreadPoolExecutor executor) {
        this.executor = executor;
    }

    /** Connects the hooks that are overridden, and returns whether any of the overrides gets to see tasks. */
    static boolean attach(BobbinThreadPoolExecutor executor, ManagedPool pool) {
        Set<String> declared = declaredBelowTheExecutor(executor.getClass());
        if (!Collections.disjoint(declared, LISTENING)) {
            pool.addListener(new SubclassHooks(executor));
        }
        return !Collections.disjoint(declared, SEEING_TASKS);
    }

    /** Names are enough: an overload that is taken for an override costs a little speed and nothing else. */
    private static Set<String> declaredBelowTheExecutor(Class<?> subclass) {
        Set<String> names = new HashSet<>();
        try {
            for (Class<?> type = subclass; type != BobbinThreadPoolExecutor.class; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    names.add(method.getName());
                }
            }
        } catch (LinkageError | SecurityException cannotLook) {
            // One of the subclass's signatures may name an optional library that is absent.
            names.addAll(SEEING_TASKS);
        }
        return names;
    }

    @Override
    public void beforeTask(Thread worker, Runnable task) {
        executor.callBeforeExecute(worker, task);
    }

    @Override
    public void afterTask(Runnable task, @Nullable Throwable failure) {
        executor.callAfterExecute(task, failure);
    }

    @Override
    public void onTermination() {
        executor.callTerminated();
    }
}
