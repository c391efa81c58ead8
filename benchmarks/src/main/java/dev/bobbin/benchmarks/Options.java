package dev.bobbin.benchmarks;

import dev.bobbin.benchmarks.harness.Build;
import dev.bobbin.benchmarks.harness.Contender;
import dev.bobbin.benchmarks.harness.Group;
import dev.bobbin.benchmarks.harness.Row;
import dev.bobbin.benchmarks.rows.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import joptsimple.OptionParser;
import joptsimple.OptionSet;
import joptsimple.OptionSpec;

/** The command line. */
final class Options {
    private static final String ALL = "all";

    private final OptionParser parser = new OptionParser();
    private final OptionSpec<String> names =
            parser.nonOptions("groups and rows, in which * stands for anything, or 'all' (default: goal)");
    private final OptionSpec<String> peers = parser.accepts("peers", "only these contenders, or 'all' for every one")
            .withRequiredArg()
            .withValuesSeparatedBy(',');
    private final OptionSpec<Integer> rounds = number("rounds", "fresh JVMs for each cell", 3);
    private final OptionSpec<Integer> warmup = number("warmup", "milliseconds of warm-up in each", 1500);
    private final OptionSpec<Integer> time = number("time", "milliseconds of measurement in each", 400);
    private final OptionSpec<String> jvm = parser.accepts("jvm", "a further flag for the cells' JVMs, as --jvm=FLAG")
            .withRequiredArg();
    private final OptionSpec<String> out = parser.accepts(
                    "out", "the folder for results (default: benchmarks/target/results)")
            .withRequiredArg();
    private final OptionSpec<String> baseline = parser.accepts("baseline", "another built checkout, run as 'before'")
            .withRequiredArg();
    private final OptionSpec<Void> append = parser.accepts("append", "add to the samples in that folder");
    private final OptionSpec<Void> verbose = parser.accepts("verbose", "show JMH's output");
    private final OptionSpec<Void> list = parser.accepts("list", "name the groups, rows and contenders");
    private final OptionSpec<Void> help = parser.accepts("help", "show this").forHelp();
    private final OptionSet given;

    /** Throws an {@link OptionException} or an {@link IllegalArgumentException} that says what is wrong. */
    Options(String... arguments) {
        given = parser.parse(arguments);
        requireAtLeast(0, rounds);
        requireAtLeast(1, warmup);
        requireAtLeast(1, time);
        if (given.has(baseline) && !Files.isDirectory(Path.of(given.valueOf(baseline)))) {
            throw new IllegalArgumentException("--baseline must be a folder, but is " + given.valueOf(baseline));
        }
    }

    Optional<Build> baseline() {
        return Optional.ofNullable(given.valueOf(baseline))
                .map(root -> new Build(Path.of(root).toAbsolutePath()));
    }

    /** Returns the chosen rows, each with its chosen contenders only. */
    List<Row> rows(List<Group> groups) {
        List<String> wanted = given.valuesOf(names).isEmpty() ? List.of(Catalog.GOAL) : given.valuesOf(names);
        Set<String> unknownNames = new TreeSet<>(wanted);
        Set<String> unknownPeers = new TreeSet<>(given.valuesOf(peers));
        unknownPeers.remove(ALL);
        List<Row> rows = new ArrayList<>();
        for (Group group : groups) {
            for (Row row : group.rows()) {
                List<String> aliases = List.of(ALL, group.id(), row.id());
                List<String> hits = wanted.stream()
                        .filter(name -> aliases.stream().anyMatch(alias -> matches(name, alias)))
                        .toList();
                if (!hits.isEmpty()) {
                    hits.forEach(unknownNames::remove);
                    row.contenders().forEach(contender -> unknownPeers.remove(contender.name()));
                    rows.add(row.with(
                            row.contenders().stream().filter(this::wants).toList()));
                }
            }
        }
        requireNone("No such group or row", unknownNames);
        requireNone("No such contender in these rows", unknownPeers);
        return rows;
    }

    int rounds() {
        return given.valueOf(rounds);
    }

    long warmupMillis() {
        return given.valueOf(warmup);
    }

    long timeMillis() {
        return given.valueOf(time);
    }

    List<String> jvmFlags() {
        return given.valuesOf(jvm);
    }

    Path out() {
        return given.has(out)
                ? Path.of(given.valueOf(out))
                : Build.current().root().resolve("benchmarks/target/results");
    }

    boolean append() {
        return given.has(append);
    }

    boolean verbose() {
        return given.has(verbose);
    }

    boolean list() {
        return given.has(list);
    }

    boolean help() {
        return given.has(help);
    }

    void printHelp() throws IOException {
        System.out.println("Usage: benchmarks/run [--no-build] [OPTION]... [GROUP|ROW]...\n");
        parser.printHelpOn(System.out);
    }

    private static boolean matches(String name, String alias) {
        return alias.matches(Pattern.quote(name).replace("*", "\\E.*\\Q"));
    }

    private boolean wants(Contender contender) {
        List<String> named = given.valuesOf(peers);
        return named.isEmpty() ? contender.usual() : named.contains(ALL) || named.contains(contender.name());
    }

    private OptionSpec<Integer> number(String name, String description, int usual) {
        return parser.accepts(name, description)
                .withRequiredArg()
                .ofType(Integer.class)
                .defaultsTo(usual);
    }

    private void requireAtLeast(int least, OptionSpec<Integer> option) {
        int value = given.valueOf(option);
        if (value < least) {
            throw new IllegalArgumentException(
                    "--" + option.options().get(0) + " must be at least " + least + ", but is " + value);
        }
    }

    private static void requireNone(String complaint, Set<String> unknown) {
        if (!unknown.isEmpty()) {
            throw new IllegalArgumentException(complaint + ": " + String.join(", ", unknown) + ". See --list.");
        }
    }
}
