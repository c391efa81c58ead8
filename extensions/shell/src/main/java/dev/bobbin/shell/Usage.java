package dev.bobbin.shell;

import java.util.List;
import java.util.Optional;

/** Each command's synopsis and, on the lines after it, what it does. */
final class Usage {
    static final String LIST = "pool:list [--json]\n   every pool with its status, and the bundles that wait for one";
    static final String SHOW =
            "pool:show NAME [--json]\n   all that is known of a pool: alerts, load, running tasks, consumers, parts";
    static final String CONFIG = "pool:config NAME [--json]\n   the settings in force, as sorted key=value lines";
    static final String PARTS =
            "pool:parts [--json]\n   the queues, policies, factories and context propagators on offer";
    static final String SET =
            "pool:set NAME KEY=VALUE... [--json]\n   change a pool and its file; KEY= returns a setting to its default";
    static final String CREATE = "pool:create NAME [KEY=VALUE...] [--json]\n   make a pool";
    static final String DELETE =
            "pool:delete NAME [--json]\n   remove a pool and its file; accepted tasks get stopTimeout to finish";
    static final String STUCK =
            "pool:stuck [NAME] [--json]\n   tasks running for longer than stuckAfter, with owner and stack; slow tasks; starved pools";
    static final String STACK = "pool:stack NAME [ID] [--json]\n   where a running task is, or the oldest twenty are";
    static final String LIMIT =
            "pool:limit NAME OWNER [THREADS] [maxThreads=N] [maxQueued=N] [--json]\n   limit what one owner may hold, to a number or a quoted percentage, '25%'; maxThreads= removes that limit";
    static final String INTERRUPT =
            "pool:interrupt NAME ID|OWNER [--owner] [--json]\n   interrupt a running task, or all of an owner's; with --owner a number too is an owner";
    static final String CANCEL = "pool:cancel NAME OWNER [--json]\n   cancel an owner's waiting futures";
    static final String ADVISE = "pool:advise [NAME] [--json]\n   what the measurements suggest changing";
    static final String TOP =
            "pool:top [FRAMES] [--json]\n   the busiest pools, once a second: until Enter on a terminal, otherwise once, or FRAMES times";
    static final String HELP = "pool:help [COMMAND]\n   these descriptions";

    private static final List<String> ALL = List.of(
            LIST, SHOW, CONFIG, PARTS, SET, CREATE, DELETE, STUCK, STACK, LIMIT, INTERRUPT, CANCEL, ADVISE, TOP, HELP);

    private Usage() {}

    /** Returns the lines about one command, with or without its scope, or about all. */
    static List<String> of(Optional<String> command) {
        String start = "pool:"
                + command.map(name -> name.replaceFirst("^pool:", "") + " ").orElse("");
        List<String> lines = ALL.stream()
                .filter(usage -> usage.startsWith(start))
                .flatMap(String::lines)
                .toList();
        if (lines.isEmpty()) {
            throw new IllegalArgumentException("there is no command " + start.strip() + "; see pool:help");
        }
        return lines;
    }
}
