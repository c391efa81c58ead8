package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bobbin.spi.ContextPropagator;
import dev.bobbin.spi.ContextProvider;
import dev.bobbin.spi.PartSettings;
import dev.bobbin.spi.ThreadFactoryProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ThreadFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

class CheckIT {
    private static final String IMPORTS = "dev.bobbin.spi,org.osgi.framework,org.osgi.util.tracker";
    private static final String JOB_RAN = "the application ran";

    @TempDir
    Path home;

    @Test
    void namesTheFileTheKeyAndTheCauseOfEachFault() throws Exception {
        pool("a", "good", "\uFEFFCore = 2 \r\n");
        pool("a", "value", "core=many");
        pool("a", "key", "qeue=array");
        pool("a", "part", "queue=aray");
        pool("a", "part-key", "policy=block\npolicy.timout=1s");
        pool("a", "twin", "name=good");
        pool("a", "escape", "factory.prefix=C:\\users");
        pool("a", "clone", "core=1");
        Files.writeString(home.resolve("a/dev.bobbin.pool~clone.cfg"), "core=2");
        Files.writeString(home.resolve("a/dev.bobbin.pool-notepad.cfg.txt"), "core=1");
        Files.writeString(home.resolve("a/damaged.jar"), "no zip");
        Files.createSymbolicLink(home.resolve("a/dev.bobbin.pool-link.cfg"), Path.of("nowhere"));
        pool("b", "main", "name=default");
        pool("b", "good", "max=9\ncore=1\nqueue.capacity=unbounded");

        Launch check = Launch.run(home, "check", "a", "b");

        assertThat(check.err())
                .containsPattern("a/dev.bobbin.pool-value.cfg: core=many: expected")
                .containsPattern("pool-key.cfg: qeue=array: .*did you mean queue")
                .containsPattern("pool-part.cfg: .*aray.*array")
                .containsPattern("pool-part-key.cfg: .*policy.timout")
                .containsPattern("pool-twin.cfg: name=good: .*already")
                .containsPattern("pool-escape.cfg: it cannot be read: .*unicode")
                .containsPattern("pool-clone.cfg: it makes no pool")
                .containsPattern("notepad.cfg.txt: a pool's file is called")
                .containsPattern("damaged.jar: it cannot be read as a jar")
                .containsPattern("pool-link.cfg: it is a link that leads nowhere")
                .containsPattern("b/dev.bobbin.pool-good.cfg: warning: max=9")
                .hasLineCount(11);
        assertThat(check.out())
                .contains("a/dev.bobbin.pool-good.cfg: ok, pool 'good'", "b/dev.bobbin.pool-good.cfg: ok, pool 'good'");
        assertThat(check.status()).isOne();
        assertThat(check.temporaryFolder()).isEmptyDirectory();
    }

    @Test
    void usesThePlugInsOfAConfigMapAsTheLauncherDoesAndStartsNoApplication() throws Exception {
        Path data = pool("deploy/..2027", "orders", "factory=plain\nfactory.size=3\ncontext=quiet")
                .getParent();
        pool("deploy/..2027", "mail", "factory=plain\nfactory.size=0");
        new TestBundle("mixed", IMPORTS)
                .activator(Application.class)
                .component(Application.class, "")
                .component(Library.class, provides(Runnable.class))
                .component(
                        PlainThreads.class,
                        provides(ThreadFactoryProvider.class) + "<reference interface='java.lang.Runnable'/>")
                .writeTo(data.resolve("mixed.jar"));
        new TestBundle("by.activator", IMPORTS).activator(QuietContext.class).writeTo(data.resolve("quiet.jar"));
        new TestBundle("application", IMPORTS).activator(Application.class).writeTo(data.resolve("app.jar"));
        Sh.run(home, "cd deploy; ln -s ..2027 ..data; ln -s ..data/* .");

        Launch folder = Launch.run(home, "check", "deploy");
        Launch file = Launch.run(home, "check", "deploy/dev.bobbin.pool-orders.cfg");
        Launch launcher = Launch.run(home, "-c", "pool:list");

        assertThat(folder.err()).matches("deploy/dev.bobbin.pool-mail.cfg: .*factory.size=0: too small\n");
        assertThat(folder.out()).contains("ok, pool 'orders'", "app.jar: not started", "mixed.jar: ok, a plug-in");
        assertThat(folder.status()).isOne();
        assertThat(file.out() + file.err()).isEqualTo("deploy/dev.bobbin.pool-orders.cfg: ok, pool 'orders'\n");
        assertThat(file.status()).isZero();
        assertThat(launcher.out()).containsPattern("orders +ACTIVE").containsPattern("mail +INVALID");
        assertThat(launcher.err()).contains(JOB_RAN, "a pool was found");
    }

    @Test
    void doesNotPassWhenThereIsNothingToCheck() throws Exception {
        Files.writeString(home.resolve("orders.cfg"), "core=2");

        Launch misnamed = Launch.run(home, "check", "orders.cfg");
        Launch missing = Launch.run(home, "check", "absent");

        assertThat(misnamed.err()).contains("no pool file was checked", "dev.bobbin.pool-NAME.cfg");
        assertThat(misnamed.status()).isOne();
        assertThat(missing.err()).isEqualTo("bobbin: absent: no such file or folder\n");
        assertThat(missing.status()).isOne();
    }

    private Path pool(String folder, String name, String content) throws IOException {
        return Files.writeString(
                Files.createDirectories(home.resolve(folder)).resolve("dev.bobbin.pool-" + name + ".cfg"), content);
    }

    private static String provides(Class<?> service) {
        return "<service><provide interface='" + service.getName() + "'/></service>";
    }

    /** Runs as soon as it is made, as an activator or as a component. */
    public static final class Application implements BundleActivator {
        public Application() {
            System.err.println(JOB_RAN);
        }

        @Override
        public void start(BundleContext context) {}

        @Override
        public void stop(BundleContext context) {}
    }

    public static final class Library implements Runnable {
        @Override
        public void run() {}
    }

    public static final class PlainThreads implements ThreadFactoryProvider {
        @Override
        public String name() {
            return "plain";
        }

        @Override
        public Set<String> keys() {
            return Set.of("size");
        }

        @Override
        public ThreadFactory create(PartSettings settings) {
            if (settings.integer("size", 1, 0, 9) == 0) {
                throw new IllegalArgumentException("factory.size=0: too small");
            }
            return Thread::new;
        }
    }

    /** Registers a part, and would also use any pool that it finds. */
    public static final class QuietContext implements BundleActivator, ContextProvider {
        @Override
        public void start(BundleContext context) {
            context.registerService(ContextProvider.class, this, null);
            context.addServiceListener(event -> {
                if (event.getServiceReference().getProperty("pool.name") != null) {
                    System.err.println("a pool was found");
                }
            });
        }

        @Override
        public void stop(BundleContext context) {}

        @Override
        public String name() {
            return "quiet";
        }

        @Override
        public ContextPropagator create(PartSettings settings) {
            return () -> () -> () -> {};
        }
    }
}
