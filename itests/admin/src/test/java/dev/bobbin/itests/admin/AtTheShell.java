package dev.bobbin.itests.admin;

import static dev.bobbin.itests.harness.Container.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bobbin.api.PoolAdmin;
import dev.bobbin.itests.harness.Container;
import dev.bobbin.itests.harness.InFramework;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.felix.service.command.CommandProcessor;
import org.apache.felix.service.command.CommandSession;
import org.junit.jupiter.api.BeforeEach;

/** A framework with the Gogo shell in it, and an operator's two ways in: commands and files. */
@InFramework(
        bundles = {"org.apache.felix.gogo.runtime", "dev.bobbin.shell"},
        packages = "org.apache.felix.service.command;version=1.0.0")
abstract class AtTheShell {
    Container container;

    @BeforeEach
    void enter(Container started) {
        container = started;
        admin();
    }

    PoolAdmin admin() {
        return container.service(PoolAdmin.class);
    }

    /** Runs a command and returns what it printed. */
    String type(String command) throws Exception {
        await().until(() -> container.context().getAllServiceReferences(null, "(osgi.command.scope=pool)") != null);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (CommandSession session =
                container.service(CommandProcessor.class).createSession(InputStream.nullInputStream(), out, out)) {
            session.execute(command);
        }
        return out.toString(UTF_8);
    }

    Path fileOf(String pool) {
        return container.deploy().resolve("dev.bobbin.pool-" + pool + ".cfg");
    }

    /** Drops a whole file in, and waits until the runtime knows its pool. */
    Path deploy(String pool, String text) throws IOException {
        Path draft = Files.writeString(container.deploy().resolve("draft"), text);
        Path file = Files.move(draft, fileOf(pool), StandardCopyOption.ATOMIC_MOVE);
        await().until(() -> admin().pool(pool).isPresent());
        container.awaitApplied();
        return file;
    }
}
