package dev.bobbin.itests.extensions;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.itests.harness.Container;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkUtil;

/** Stands between the console and its {@link PoolAdmin}, and can make one of its methods hang. */
final class Freezer implements AutoCloseable {
    private final CountDownLatch thawed = new CountDownLatch(1);
    private volatile String frozen = "";

    Freezer(Container felix) throws BundleException {
        PoolAdmin real = felix.service(PoolAdmin.class);
        Object proxy = Proxy.newProxyInstance(
                PoolAdmin.class.getClassLoader(), new Class<?>[] {PoolAdmin.class}, (self, method, arguments) -> {
                    if (method.getName().equals(frozen)) {
                        thawed.await();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        Bundle console = felix.bundle("dev.bobbin.console");
        console.stop();
        felix.context()
                .registerService(
                        PoolAdmin.class,
                        (PoolAdmin) proxy,
                        FrameworkUtil.asDictionary(Map.of(Constants.SERVICE_RANKING, 1)));
        console.start();
    }

    void freeze(String method) {
        frozen = method;
    }

    void thaw() {
        thawed.countDown();
    }

    @Override
    public void close() {
        thaw();
    }
}
