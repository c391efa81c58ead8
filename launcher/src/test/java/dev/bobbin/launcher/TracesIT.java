package dev.bobbin.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.common.ComponentLoader;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import io.opentelemetry.context.Scope;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.util.tracker.ServiceTracker;

/** The propagator {@code opentelemetry} in OSGi. */
class TracesIT {
    @TempDir
    Path home;

    @Test
    void aPoolSaysThatOpenTelemetryIsMissingAndStartsWhenItArrives() throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        Files.writeString(deploy.resolve("dev.bobbin.pool-default.cfg"), "context=opentelemetry");
        try (Launch bobbin = Launch.start(home, "--with", "context")) {
            assertThat(bobbin.ask("pool:show default")).contains("OpenTelemetry is not there");

            deployApplication();

            bobbin.awaitLog("the task saw order 7");
            bobbin.finish();
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "agent", matches = ".+")
    void underTheAgentTheDefaultPoolKeepsTheContextWithNoSetUp() throws Exception {
        Files.createDirectory(home.resolve("deploy"));
        deployApplication();
        Files.copy(Path.of(System.getProperty("agent")), home.resolve("agent.jar"));
        String agent = "-javaagent:agent.jar -XX:TieredStopAtLevel=1"
                + " -Dotel.traces.exporter=none -Dotel.metrics.exporter=none -Dotel.logs.exporter=none";
        try (Launch bobbin =
                new Launch(Launch.INSTALL.resolve("bin/bobbin"), home, Map.of("JAVA_OPTS", agent), "--home", ".")) {
            bobbin.awaitLog("the task saw order 7");

            assertThat(bobbin.ask("pool:config default")).contains("context=opentelemetry");
            assertThat(bobbin.finish().err()).doesNotContain("ERROR");
        }
    }

    private void deployApplication() throws Exception {
        new TestBundle("traced", "org.osgi.framework,org.osgi.util.tracker")
                .activator(Application.class)
                .embedJarOf(Span.class)
                .embedJarOf(Context.class)
                .embedJarOf(ComponentLoader.class)
                .header(Constants.EXPORT_PACKAGE, Context.class.getPackageName())
                .writeTo(home.resolve("deploy/traced.jar"));
    }

    public static final class Application implements BundleActivator {
        @Override
        public void start(BundleContext bundle) throws Exception {
            ServiceTracker<ExecutorService, ExecutorService> pools =
                    new ServiceTracker<>(bundle, bundle.createFilter("(pool.name=default)"), null);
            pools.open();
            ExecutorService pool = pools.waitForService(60_000);
            ContextKey<String> request = ContextKey.named("request");
            try (Scope ignored = Context.current().with(request, "order 7").makeCurrent()) {
                pool.execute(() ->
                        System.err.println("the task saw " + Context.current().get(request)));
            }
        }

        @Override
        public void stop(BundleContext bundle) {}
    }
}
