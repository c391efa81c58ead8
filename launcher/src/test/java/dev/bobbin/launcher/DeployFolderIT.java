package dev.bobbin.launcher;

import static dev.bobbin.launcher.Launch.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeployFolderIT {
    private static final String ORDERS = "dev.bobbin.pool-orders.cfg";
    private static final String MAIL = "dev.bobbin.pool-mail.cfg";
    private static final String SERVICE_OF_ORDERS =
            "(($.context serviceReferences dev.bobbin.api.ThreadPool '(pool.name=orders)') 0) property service.id";

    @TempDir
    Path home;

    @Test
    void followsAFileThatIsAddedEditedAndRemoved() throws Exception {
        try (Launch bobbin = Launch.start(home)) {
            bobbin.awaitLog("Ready");
            Path file = Files.writeString(home.resolve("deploy").resolve(ORDERS), "core = 3\n");
            eventually(() -> assertThat(bobbin.ask("pool:config orders")).contains("core=3"));

            Files.writeString(file, "core = 12\n");
            eventually(() -> assertThat(bobbin.ask("pool:config orders")).contains("core=12"));

            Files.delete(file);
            eventually(() ->
                    assertThat(bobbin.ask("pool:list")).contains("default").doesNotContain("orders"));
        }
    }

    @Test
    void followsAConfigMapUpdateEvenOfTheSameSizeAndTime() throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        swapLink(deploy.resolve("..data"), version(deploy.resolve("..v1"), Map.of(ORDERS, "core=3", MAIL, "core=1")));
        for (String name : new String[] {ORDERS, MAIL}) {
            Files.createSymbolicLink(deploy.resolve(name), Path.of("..data", name));
        }

        assertFollows(deploy.resolve("..data"), version(deploy.resolve("..v2"), Map.of(ORDERS, "core=4")));
    }

    @Test
    void followsASwapOfTheFolderItself() throws Exception {
        Path first = version(home.resolve("v1"), Map.of(ORDERS, "core=3", MAIL, "core=1"));
        SlowConsumer.writeBundle(first.resolve("slow.jar"));
        Files.createFile(home.resolve("finish"));
        swapLink(home.resolve("deploy"), first);

        assertFollows(home.resolve("deploy"), version(home.resolve("v2"), Map.of(ORDERS, "core=4")));
    }

    @Test
    void leavesAFileAloneWhenItsConfigurationIsChangedOrDeletedFromElsewhere() throws Exception {
        String content = "# as the user wrote it\ncore : 3\n";
        Path file =
                Files.writeString(Files.createDirectory(home.resolve("deploy")).resolve(ORDERS), content);

        try (Launch bobbin = Launch.start(home)) {
            bobbin.ask("cm = $.context service ($.context serviceReference org.osgi.service.cm.ConfigurationAdmin)");
            bobbin.ask(
                    "c = $cm configuration 'dev.bobbin.pool~orders' '?'; p = $c properties; $p put core 5; $c update $p");
            eventually(() -> assertThat(bobbin.ask("pool:config orders")).contains("core=5"));
            bobbin.ask("$c delete");
            eventually(() ->
                    assertThat(bobbin.ask("pool:list")).contains("default").doesNotContain("orders"));
            bobbin.finish();
        }

        assertThat(file).hasContent(content);
    }

    @Test
    void saysWhyAJarIsNotInstalled() throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        Files.writeString(deploy.resolve("damaged.jar"), "not a zip file");
        new JarOutputStream(Files.newOutputStream(deploy.resolve("plain.jar")), new Manifest()).close();

        Launch bobbin = Launch.run(home, "-c", "pool:list");

        assertThat(bobbin.err())
                .contains("damaged.jar is not installed: it cannot be read as a jar")
                .contains("plain.jar is not installed: it is not a bundle");
    }

    @Test
    void saysWhyAMisnamedFileMakesNoPool() throws Exception {
        Path deploy = Files.createDirectory(home.resolve("deploy"));
        for (String ending : new String[] {"-a.cfg.txt", "-b.CFG", ".c.cfg", "-d.cfg", "~e.cfg", "-f.cfg.off"}) {
            Files.writeString(deploy.resolve("dev.bobbin.pool" + ending), "core=1\n");
        }

        Launch bobbin = Launch.run(home, "-c", "pool:list");

        assertThat(bobbin.err().lines()).hasSize(3).allMatch(line -> line.endsWith("dev.bobbin.pool-NAME.cfg"));
        assertThat(bobbin.err()).contains("-a.cfg.txt is not", "-b.CFG is not", ".c.cfg is not");
    }

    /** The next version raises the core size of one pool, which stays published, and has nothing else. */
    private void assertFollows(Path link, Path next) throws IOException {
        try (Launch bobbin = Launch.start(home)) {
            assertThat(bobbin.ask("pool:list")).contains("orders", "mail");
            String service = bobbin.ask(SERVICE_OF_ORDERS);

            swapLink(link, next);

            eventually(() -> assertThat(bobbin.ask("pool:config orders")).contains("core=4"));
            eventually(() -> assertThat(bobbin.ask("pool:list")).doesNotContain("mail"));
            assertThat(bobbin.ask("lb")).doesNotContain(SlowConsumer.NAME);
            assertThat(bobbin.ask(SERVICE_OF_ORDERS)).containsPattern("\\d+").isEqualTo(service);
            assertThat(bobbin.err()).doesNotContain("WARNING", "ERROR");
        }
    }

    private static Path version(Path folder, Map<String, String> files) throws IOException {
        Files.createDirectory(folder);
        for (var file : files.entrySet()) {
            Files.setLastModifiedTime(
                    Files.writeString(folder.resolve(file.getKey()), file.getValue()), FileTime.fromMillis(1000));
        }
        return folder;
    }

    private static void swapLink(Path link, Path target) throws IOException {
        Path fresh = Files.createSymbolicLink(link.resolveSibling("..data_tmp"), target.getFileName());
        Files.move(fresh, link, StandardCopyOption.ATOMIC_MOVE);
    }
}
