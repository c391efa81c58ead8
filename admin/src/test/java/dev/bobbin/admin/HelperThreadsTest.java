package dev.bobbin.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.bobbin.admin.internal.Daemons;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class HelperThreadsTest {
    private static final InheritableThreadLocal<Object> INHERITED = new InheritableThreadLocal<>();
    private Thread helper;

    @Test
    void aHelperThreadHoldsNothingOfTheCodeThatStartedIt() throws Exception {
        WeakReference<ClassLoader> loader = startFromALoaderOfItsOwn();

        await().atMost(Duration.ofSeconds(60)).until(() -> {
            System.gc();
            return loader.refersTo(null);
        });

        assertThat(helper.isDaemon()).isTrue();
    }

    /** Offers the loader in all three ways: as the context loader, in a thread-local, and on the stack. */
    private WeakReference<ClassLoader> startFromALoaderOfItsOwn() throws Exception {
        URL classes = getClass().getProtectionDomain().getCodeSource().getLocation();
        Thread current = Thread.currentThread();
        ClassLoader original = current.getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
            Runnable start = () -> helper = Daemons.newThread("helper", () -> {});
            current.setContextClassLoader(loader);
            INHERITED.set(loader);
            loader.loadClass(Caller.class.getName())
                    .getMethod("call", Runnable.class)
                    .invoke(null, start);
            return new WeakReference<>(loader);
        } finally {
            INHERITED.remove();
            current.setContextClassLoader(original);
        }
    }

    public static final class Caller {
        private Caller() {}

        public static void call(Runnable body) {
            body.run();
        }
    }
}
